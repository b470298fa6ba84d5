/** Builds the package. With `--types`, only the declarations, which is all that the type checker needs of a rule. */
import { main } from '../project.js';
import { writeGenerated } from './generated.js';

await main(async () => {
  await writeGenerated(process.argv.includes('--types'));
});
