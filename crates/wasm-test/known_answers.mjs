// Runs NIST's ACVP cases through the WebAssembly module: node known_answers.mjs MODULE VECTORS

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";

const [modulePath, vectors] = process.argv.slice(2);
// No imports are given, so this also shows that the library needs nothing from its host.
const { exports } = (await WebAssembly.instantiate(readFileSync(modulePath), {})).instance;

/** Calls an export on hex strings, and returns its result as hex. */
function call(name, parameterSet, hexArguments) {
  for (const hex of hexArguments) {
    const bytes = Buffer.from(hex, "hex");
    const address = exports.push_argument(bytes.length);
    new Uint8Array(exports.memory.buffer).set(bytes, address);
  }
  const len = exports[name](Number(parameterSet.split("-").at(-1)));
  return Buffer.from(exports.memory.buffer, exports.result_address(), len).toString("hex");
}

/** Each test of a file, with the fields of its group. */
function cases(file) {
  const path = join(vectors, file);
  const text = existsSync(path) ? readFileSync(path) : gunzipSync(readFileSync(`${path}.gz`));
  const groups = JSON.parse(text).testGroups;
  return groups.flatMap((group) => group.tests.map((test) => ({ ...group, ...test })));
}

function check(name, count, tests, inputs, expected) {
  assert.equal(tests.length, count, `the number of cases of ${name}`);
  for (const test of tests) {
    const actual = call(name, test.parameterSet, inputs(test));
    assert.equal(actual, expected(test).toLowerCase(), `${name}, case ${test.tcId}`);
  }
  console.log(`${name}: ${count} cases pass`);
}

const exchanges = cases("ml-kem/acvp-encapDecap.json");
const ofFunction = (name) => exchanges.filter((t) => t.function === name);
const isPure = (t) => t.signatureInterface === "external" && t.preHash === "pure";
const rnd = (t) => (t.deterministic ? "00".repeat(32) : t.rnd);

check("kem_generate", 75, cases("ml-kem/acvp-keyGen.json"), (t) => [t.d, t.z], (t) => t.ek + t.dk);
check("encapsulate", 75, ofFunction("encapsulation"), (t) => [t.ek, t.m], (t) => t.c + t.k);
check("decapsulate", 30, ofFunction("decapsulation"), (t) => [t.dk, t.c], (t) => t.k);
check("dsa_generate", 75, cases("ml-dsa/acvp-keyGen.json"), (t) => [t.seed], (t) => t.pk + t.sk);
check(
  "sign",
  90,
  cases("ml-dsa/acvp-sigGen.json").filter(isPure),
  (t) => [t.sk, t.message, t.context, rnd(t)],
  (t) => t.signature,
);
check(
  "verify",
  45,
  cases("ml-dsa/acvp-sigVer.json").filter(isPure),
  (t) => [t.pk, t.message, t.context, t.signature],
  (t) => (t.testPassed ? "01" : "00"),
);
