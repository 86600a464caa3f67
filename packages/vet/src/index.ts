export { vetSkills } from "./vet-skills.js";
export type { Reaches, Verdict, VetOptions, VettableSkill, Vetting } from "./vetting.js";
