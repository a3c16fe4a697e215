// A link's fragment is `NAME=1.DATA`. DATA is the JSON of Contents, compressed by zlib, in base64url.
import { sizeOf, type Work } from "./session.ts";

const version = "1";
const mostBytes = 1 << 20;

interface Contents {
  commands: string[];
  files: { name: string; text: string }[];
}

export class LinkError extends Error {
  constructor(readonly fault: "linkDamaged" | "linkTooLarge" | "linkTooNew" | "workTooLarge") {
    super(fault);
  }
}

export async function encodeLink({ commands, files }: Work): Promise<string> {
  if (sizeOf(files) > mostBytes) throw new LinkError("workTooLarge");
  const texts = await Promise.all(files.map(async (file) => ({ name: file.name, text: await textOf(file) })));
  const json = new Blob([JSON.stringify({ commands, files: texts } satisfies Contents)]);
  if (json.size > mostBytes) throw new LinkError("workTooLarge");

  const packed = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  return `${version}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

export async function decodeLink(link: string): Promise<Work> {
  const [, linkVersion, data] = /^(\d+)\.(.*)$/.exec(link) ?? [];
  if (data === undefined) throw new LinkError("linkDamaged");
  if (linkVersion !== version) throw new LinkError("linkTooNew");
  const contents = await unpack(data).catch((error: unknown) => {
    throw error instanceof LinkError ? error : new LinkError("linkDamaged");
  });
  if (!isContents(contents)) throw new LinkError("linkDamaged");
  return { commands: contents.commands, files: contents.files.map(({ name, text }) => new File([text], name)) };
}

/** PowerShell's `>` writes UTF-16, which `Blob.text` would garble. */
export async function textOf(file: Blob): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return new TextDecoder(bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8").decode(bytes);
}

/** Stops at the limit, so that a short link cannot unpack to gigabytes. */
async function unpack(data: string): Promise<unknown> {
  const packed = Uint8Array.from(atob(data.replaceAll("-", "+").replaceAll("_", "/")), (char) => char.charCodeAt(0));
  const reader = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate")).getReader();
  const chunks: BlobPart[] = [];
  let size = 0;
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    size += read.value.length;
    if (size > mostBytes) throw new LinkError("linkTooLarge");
    chunks.push(read.value);
  }
  return JSON.parse(await new Blob(chunks).text());
}

function isContents(value: unknown): value is Contents {
  const member = (of: unknown, key: string) => (of as Record<string, unknown> | null)?.[key];
  const isText = (each: unknown) => typeof each === "string";
  const isFile = (each: unknown) => isText(member(each, "name")) && isText(member(each, "text"));
  const all = (list: unknown, holds: (each: unknown) => boolean) => Array.isArray(list) && list.every(holds);
  return all(member(value, "commands"), isText) && all(member(value, "files"), isFile);
}
