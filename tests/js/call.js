// Usage: node call.js MODULE FUNCTION. The arguments come as JSON on standard input, and the result goes out as JSON.
import { webcrypto } from "node:crypto";
import { json } from "node:stream/consumers";

globalThis.crypto ??= webcrypto; // Node 18 lacks this global.
const [path, name] = process.argv.slice(2);
const module = await import(`./${path}`);
console.log(JSON.stringify((await module[name](...(await json(process.stdin)))) ?? null));
