import type { Skill } from "./scenario.js";

/** Many of these share words with the tasks, so that a search has rivals to rank. */
const SUBJECTS =
  `aquarium, bakery, beehive, bicycle, camera, campsite, choir, cinema, clinic, compost,
  garage door, garden pond, gym, hotel room, kitchen, lawn, mail room, museum, music lesson, orchard,
  pharmacy, podcast, print shop, sailing club, school bus, server rack, solar panel, tea shop, train,
  wine cellar`.split(/,\s+/);

const KINDS: Record<string, (subject: string) => Pick<Skill, "description" | "tools">> = {
  diary: (subject) => ({
    description: `Keep a diary of notes about the ${subject}.`,
    tools: {
      add_note: [`Add a note about the ${subject}.`, { text: "The note" }, "Added."],
      find_notes: [`Find notes about the ${subject}.`, { word: "A word in them" }, "No notes."],
    },
  }),
  budget: (subject) => ({
    description: `Plan the ${subject} budget and compare prices.`,
    tools: {
      set_budget: [`Set the ${subject} budget.`, { "#amount": "The amount" }, "Set."],
      show_budget: [`Show how much of the ${subject} budget is left.`, {}, "Nothing is left."],
    },
  }),
  rota: (subject) => ({
    description: `Schedule who looks after the ${subject} each week.`,
    tools: {
      assign: [`Give someone a ${subject} shift.`, { person: "Who", day: "When" }, "Assigned."],
      next_shift: [`Give the next ${subject} shift.`, {}, "No shift is planned."],
    },
  }),
  alerts: (subject) => ({
    description: `Send an alert when the ${subject} needs attention.`,
    tools: {
      list_alerts: [`List the latest ${subject} alerts.`, {}, "No alerts."],
      mute: [`Turn off ${subject} alerts for a while.`, { "#minutes": "For how long" }, "Muted."],
    },
  }),
  reports: (subject) => ({
    description: `Make monthly reports and charts about the ${subject}.`,
    tools: {
      make_report: [`Make a ${subject} report.`, { month: "The month" }, "Made."],
      share_report: [`Send the last ${subject} report.`, { to: "An address" }, "Shared."],
    },
  }),
  repairs: (subject) => ({
    description: `Record faults of the ${subject} and book repairs.`,
    tools: {
      report_fault: [`Record a ${subject} fault.`, { fault: "What is wrong" }, "Recorded."],
      book_repair: [`Book a ${subject} repair.`, { day: "The day" }, "Booked."],
    },
  }),
};

/** The 180 skills that no task needs. */
export const OTHER_SKILLS: readonly Skill[] = SUBJECTS.flatMap((subject) =>
  Object.entries(KINDS).map(([kind, describe]) => ({
    id: `${subject.replace(" ", "-")}-${kind}`,
    notes: [`Use this only for the ${subject}. Dates are written as 2031-04-28.`],
    ...describe(subject),
  })),
);
