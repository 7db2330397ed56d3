import AppWindow from "@lucide/svelte/icons/app-window";
import BookOpen from "@lucide/svelte/icons/book-open";
import Braces from "@lucide/svelte/icons/braces";
import CirclePlay from "@lucide/svelte/icons/circle-play";
import DatabaseBackup from "@lucide/svelte/icons/database-backup";
import FileArchive from "@lucide/svelte/icons/file-archive";
import Landmark from "@lucide/svelte/icons/landmark";
import Mail from "@lucide/svelte/icons/mail";
import NotebookPen from "@lucide/svelte/icons/notebook-pen";
import Smartphone from "@lucide/svelte/icons/smartphone";
import Table from "@lucide/svelte/icons/table";
import Usb from "@lucide/svelte/icons/usb";

/** The formats in the order they are offered, each named for its purpose. */
export const formats = [
  { id: "folder", icon: Usb, label: "formatFolder", hint: "formatFolderHint" },
  { id: "zip", icon: FileArchive, label: "formatZip", hint: "formatZipHint" },
  { id: "epub", icon: BookOpen, label: "formatEpub", hint: "formatEpubHint" },
  { id: "zim", icon: Smartphone, label: "formatZim", hint: "formatZimHint" },
  { id: "html", icon: Mail, label: "formatHtml", hint: "formatHtmlHint" },
  { id: "app", icon: AppWindow, label: "formatApp", hint: "formatAppHint" },
  { id: "markdown", icon: NotebookPen, label: "formatMarkdown", hint: "formatMarkdownHint" },
  { id: "csv", icon: Table, label: "formatCsv", hint: "formatCsvHint" },
  { id: "jsonl", icon: Braces, label: "formatJsonl", hint: "formatJsonlHint" },
  { id: "backup", icon: DatabaseBackup, label: "formatBackup", hint: "formatBackupHint" },
  { id: "wacz", icon: CirclePlay, label: "formatWacz", hint: "formatWaczHint" },
  { id: "warc", icon: Landmark, label: "formatWarc", hint: "formatWarcHint" },
] as const;

/** How many of them most people want. The rest are folded away. */
export const commonFormats = 4;

export type Format = (typeof formats)[number]["id"];

export const isFolder = (format: Format) => format === "folder" || format === "markdown";
