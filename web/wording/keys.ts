// Turns the translations, which are filed under their English, into the catalogue that the core reads.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const folder = join(import.meta.dirname, "zh");

const chineseFiles = readdirSync(folder).map((name) => join(folder, name));

/** Each English format with its Chinese, from all the files. */
export function readChinese(): [string, string][] {
  return chineseFiles.flatMap((file) =>
    Object.entries(JSON.parse(readFileSync(file, "utf8")) as Record<string, string>),
  );
}

export const keyLength = 6;

/** As `wording_key` in core/base/wording.cpp: the first 24 bits of `stable_hash`. */
export function keyOf(english: string): string {
  const times = (left: bigint, right: bigint) => BigInt.asUintN(64, left * right);
  let bits = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(english)) bits = times(bits ^ BigInt(byte), 0x100000001b3n);
  bits = times(bits ^ (bits >> 30n), 0xbf58476d1ce4e5b9n);
  bits = times(bits ^ (bits >> 27n), 0x94d049bb133111ebn);
  return (bits >> 40n).toString(16).padStart(keyLength, "0");
}

export function chineseCatalogue(): Map<string, string> {
  return new Map(readChinese().map(([english, chinese]) => [keyOf(english), chinese]));
}
