import { expect, test } from 'vitest';
import { Client } from '../../../scripts/compare/client.js';
import { essenceOf } from '../../../scripts/compare/verdicts.js';
import { codecFor } from '../../../server/protobuf/objects.js';
import { releaseOf } from '../../../server/release.js';
import { SEEDS } from '../../support/seeds.js';

const TYPE = 'application/vnd.kubernetes.protobuf';
const PROTOBUF = { 'content-type': TYPE, accept: TYPE };
const codec = codecFor(releaseOf(34));

export function protobuf(api) {
  test('each kind gets the same reply in protobuf as in JSON', async () => {
    const client = new Client(api.connection);
    let compared = 0;
    for (const seed of SEEDS.filter(({ metadata }) => metadata?.name)) {
      const collection = await client.collectionOf(seed);
      if (!collection) continue;
      const path = `${collection}?dryRun=All`;
      const json = await api.post(path, seed);
      if (json.code !== 201) continue;
      const { code, raw } = await api.post(path, codec.encode(json.body), PROTOBUF);
      const again = await api.post(path, json.body);
      // On the wire, an object inside another does not say what it is.
      const essence = (object) =>
        JSON.parse(essenceOf(object), (key, value) =>
          key === 'volumeClaimTemplates' ? value.map(({ spec }) => spec) : value,
        );
      expect(code, `${seed.kind} ${seed.metadata.name}`).toBe(again.code);
      if (code !== 201) continue;
      expect(essence(codec.decode(raw, seed)), `${seed.kind} ${seed.metadata.name}`).toEqual(essence(again.body));
      compared++;
    }
    expect(compared).toBeGreaterThan(100);
  });

  test('a watch, and the options of a delete', async () => {
    const { configMaps } = await api.namespace();
    const { body } = await api.post(configMaps, { metadata: { name: 'a' }, binaryData: { k: 'AP8=' } });
    const response = await api.open(`${configMaps}?watch=true&resourceVersion=0&timeoutSeconds=1`, { accept: TYPE });
    const stream = Buffer.concat(await response.toArray());
    expect([response.headers['content-type'], stream.readUInt32BE()]).toEqual([
      `${TYPE};stream=watch`,
      stream.length - 4,
    ]);
    expect(codec.decode(stream.subarray(stream.indexOf('k8s\0')), body)).toEqual(body);

    const options = codec.encode({ apiVersion: 'v1', kind: 'DeleteOptions', preconditions: { uid: 'other' } });
    expect((await api.send('DELETE', `${configMaps}/a`, options, PROTOBUF)).code).toBe(409);
  });
}
