export { isStateFile } from "./state-files.js";
export { syncFolders } from "./sync-folders.js";
export type {
  FileChange,
  FolderChange,
  SideChange,
  SyncOptions,
  SyncPlan,
  SyncSources,
  UndoOptions,
} from "./types.js";
export { undoSync } from "./undo-sync.js";
