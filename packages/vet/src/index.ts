export { vetSkills } from "./vet-skills.js";
export type { Reaches, Verdict, VetOptions, Vetting } from "./vetting.js";
