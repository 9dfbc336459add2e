import { type Stats, statfsSync, statSync } from "node:fs";

/** By their numbers in statfs(2): ext2 to ext4, XFS, Btrfs, F2FS, tmpfs, overlayfs and ZFS. */
const LINUX_DISKS = [0xef53, 0x58465342, 0x9123683e, 0xf2f52010, 0x01021994, 0x794c7630, 0x2fc12fc1];

/**
 * Tells the folders whose timestamps are sure to move when an entry comes or goes. POSIX requires
 * that, but network, virtual-machine and FUSE mounts do not all comply.
 */
export function foldersWithTrueTimes(workspace: string): (folder: Stats) => boolean {
  const complies =
    (process.platform === "linux" && LINUX_DISKS.includes(statfsSync(workspace).type)) ||
    (process.platform === "darwin" && statfsSync(workspace).type === statfsSync("/").type);
  const { dev } = statSync(workspace);
  return (folder) => complies && folder.dev === dev;
}
