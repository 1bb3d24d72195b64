// What the export writes above the workers' scripts.

declare const FILES: Record<string, { name: string; size: number }>;
declare const LOCK: object;
declare const answerPyodide: typeof import("../../cardlib/publish/live/web/download.js").answerPyodide;
declare const download: typeof import("../../cardlib/publish/live/web/download.js").download;
declare const downloadAtOnce: typeof import("../../cardlib/publish/live/web/download.js").downloadAtOnce;
declare const install: typeof import("../../cardlib/publish/live/web/install.js").install;

declare const VERSION: string;
declare const KIT: string;
declare const HASHES: Record<string, string>;
