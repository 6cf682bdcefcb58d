// Certificates, revocation lists and signed documents by the `openssl` program, in a folder of their own.
import { spawnSync } from 'node:child_process';
import { generateKeyPairSync } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

export const AUTHORITY = ['basicConstraints=critical,CA:TRUE', 'keyUsage=critical,keyCertSign,cRLSign'];

/** The same bytes, with one bit changed in the last occurrence of `part`, or else in the last byte. */
export function tampered(bytes, part) {
  const copy = Buffer.from(new Uint8Array(bytes));
  const index = part === undefined ? copy.length - 1 : copy.lastIndexOf(part);
  if (index < 0) throw new Error('there is no such part');
  copy[index] ^= 1;
  return new Uint8Array(copy);
}

/** Call it at the top of a file or a suite. */
export function createOpenssl() {
  const folder = mkdtempSync(join(tmpdir(), 'binary-curves-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  const read = (name) => new Uint8Array(readFileSync(join(folder, name)));
  const write = (name, content) => writeFileSync(join(folder, name), content);
  write('bare.cnf', '[req]\ndistinguished_name=name\n[name]\n');

  /** Throws if the program fails. */
  function spawn(command, input) {
    const options = { cwd: folder, input: input && new Uint8Array(input), maxBuffer: 1 << 26 };
    const { status, stdout, stderr, error } = spawnSync('openssl', command.split(' ').filter(Boolean), options);
    if (status !== 0) throw error ?? new Error(`openssl ${command}: ${stdout}${stderr}`);
    return [stdout, stderr];
  }
  const run = (command, input) => spawn(command, input).join('');
  const bytesOf = (command, input) => new Uint8Array(spawn(command, input)[0]);

  /** Writes NAME.key and NAME.pem. */
  function issue(name, namedCurve, { issuer, extensions = [], hash = 'sha256', paramEncoding = 'named' } = {}) {
    const { privateKey } = generateKeyPairSync('ec', { namedCurve, paramEncoding });
    write(`${name}.key`, privateKey.export({ type: 'pkcs8', format: 'pem' }));
    const by = issuer ? `-CA ${issuer.name}.pem -CAkey ${issuer.name}.key` : '';
    const added = extensions.map((extension) => `-addext ${extension}`).join(' ');
    run(`req -config bare.cnf -new -x509 -key ${name}.key -subj /CN=${name} -${hash} -out ${name}.pem ${by} ${added}`);
    const pem = Buffer.from(read(`${name}.pem`)).toString();
    const der = new Uint8Array(Buffer.from(pem.replace(/-----.*-----/g, ''), 'base64'));
    return { name, pem, der, pkcs8: privateKey.export({ type: 'pkcs8', format: 'der' }) };
  }

  const sign = ({ name }, content, flags = '') =>
    bytesOf(`cms -sign -binary -outform DER -signer ${name}.pem -inkey ${name}.key ${flags}`, content);

  function revocationList({ name }, ...revoked) {
    write('index', '');
    write('ca.cnf', '[ca]\ndefault_ca=own\n[own]\ndatabase=index\ndefault_md=sha256\ndefault_crl_days=1\n');
    const authority = `ca -config ca.cnf -cert ${name}.pem -keyfile ${name}.key`;
    for (const certificate of revoked) run(`${authority} -revoke ${certificate.name}.pem`);
    return bytesOf('crl -outform DER', bytesOf(`${authority} -gencrl`));
  }

  return { run, write, issue, sign, revocationList };
}
