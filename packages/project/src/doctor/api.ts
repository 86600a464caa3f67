import type { ReadState } from "../settings/project-state.js";

export type DoctorApi = object;

export function doctorApi(_read: ReadState): DoctorApi {
  return {};
}
