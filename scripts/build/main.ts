/** Builds the package. With `--types`, only the declarations, which is all that the type checker needs of a rule. */
import { main } from '../main.js';
import { writeDist } from './dist.js';
import { writeGenerated } from './generated.js';

await main(async () => {
  const typesOnly = process.argv.includes('--types');
  await writeGenerated(typesOnly);
  if (!typesOnly) await writeDist();
});
