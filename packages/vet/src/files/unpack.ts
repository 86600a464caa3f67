// Opens zip, gzip and tar archives in memory. Nothing is written, so a member's path is only a name.
import { gunzipSync, inflateRawSync } from "node:zlib";
import { FILE_RULES, type FileRule } from "./file-rules.js";

interface Member {
  readonly path: string;
  readonly bytes: Buffer;
}

/** How many more bytes may be unpacked. It is shared by an archive and those inside it. */
interface Room {
  bytes: number;
}

/** Each member counts as at least this much, which bounds their number. */
const MEMBER_BYTES = 2048;
const TAR_BLOCK = 512;

export function isArchive(bytes: Buffer): boolean {
  return isTar(bytes) || /^(?:504b0304|1f8b08)/.test(bytes.toString("hex", 0, 4));
}

/** The members that could be read, and why the others could not. */
export function unpack(
  path: string,
  bytes: Buffer,
  room: Room,
): { members: Member[]; problem?: FileRule } {
  const members: Member[] = [];
  try {
    for (const member of membersOf(path, bytes, room)) {
      if (member === "locked") return { members, problem: FILE_RULES.lockedArchive };
      members.push(member);
      room.bytes -= Math.max(member.bytes.length, MEMBER_BYTES);
      if (room.bytes <= 0) return { members, problem: FILE_RULES.unread };
    }
    return { members };
  } catch {
    // zlib and Buffer throw on damaged data, and zlib on output past its limit.
    return { members, problem: FILE_RULES.unread };
  }
}

function membersOf(path: string, bytes: Buffer, room: Room): Iterable<Member | "locked"> {
  if (isTar(bytes)) return tarMembers(bytes);
  if (bytes[0] === 0x50) return zipMembers(bytes, room);
  const inner = gunzipSync(bytes, { maxOutputLength: room.bytes });
  return isTar(inner) ? tarMembers(inner) : [{ path: path.replace(/\.gz$/, ""), bytes: inner }];
}

function isTar(bytes: Buffer): boolean {
  return bytes.toString("latin1", 257, 262) === "ustar" && bytes[99] === 0;
}

function* tarMembers(bytes: Buffer): Generator<Member> {
  for (let at = 0; bytes[at]; ) {
    const size = Number.parseInt(bytes.toString("latin1", at + 124, at + 136), 8);
    if (!(size >= 0)) throw new RangeError("A tar header has no size.");
    const [path = ""] = bytes.toString("utf8", at, at + 100).split("\0");
    yield { path, bytes: bytes.subarray(at + TAR_BLOCK, at + TAR_BLOCK + size) };
    at += TAR_BLOCK * (1 + Math.ceil(size / TAR_BLOCK));
  }
}

/** Reads the central directory, which has the flag for encryption. Offsets are those of APPNOTE.TXT. */
function* zipMembers(bytes: Buffer, room: Room): Generator<Member | "locked"> {
  const end = bytes.lastIndexOf("PK\x05\x06");
  let at = bytes.readUInt32LE(end < 0 ? -1 : end + 16);
  for (let left = bytes.readUInt16LE(end + 10); left > 0; left--) {
    if (bytes.readUInt16LE(at + 8) & 1) yield "locked";
    const [nameLength, header] = [bytes.readUInt16LE(at + 28), bytes.readUInt32LE(at + 42)];
    const start = header + 30 + bytes.readUInt16LE(header + 26) + bytes.readUInt16LE(header + 28);
    const packed = bytes.subarray(start, start + bytes.readUInt32LE(at + 20));
    const isStored = bytes.readUInt16LE(at + 10) === 0;
    yield {
      path: bytes.toString("utf8", at + 46, at + 46 + nameLength),
      bytes: isStored ? packed : inflateRawSync(packed, { maxOutputLength: room.bytes }),
    };
    at += 46 + nameLength + bytes.readUInt16LE(at + 30) + bytes.readUInt16LE(at + 32);
  }
}
