export { printable, printableLine } from "@sc/core/lite";
