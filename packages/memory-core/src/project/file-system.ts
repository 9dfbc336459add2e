import { statfsSync } from "node:fs";

/** By the numbers in Linux's statfs(2). Docker Desktop, WSL and sshfs mount their shares by 9p or FUSE. */
const NETWORK_TYPES = new Map([
  [0x6969, "NFS"],
  [0x517b, "SMB"],
  [0xfe534d42, "SMB"],
  [0xff534d42, "CIFS"],
  [0x01021997, "9p"],
  [0x65735546, "FUSE"],
  [0x00c36400, "Ceph"],
  [0x5346414f, "AFS"],
  [0x786f4256, "vboxsf"],
]);

/** The kind of network file system that holds a folder. Undefined for a local one, and where the system does not say. */
export function networkFileSystem(folder: string): string | undefined {
  if (process.platform === "win32")
    return /^\\\\(?!\?\\[a-z]:)/i.test(folder) ? "a network share" : undefined;
  return NETWORK_TYPES.get(statfsSync(folder).type >>> 0);
}
