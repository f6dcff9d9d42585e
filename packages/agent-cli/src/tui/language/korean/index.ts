import type { Say } from "../say.ts";
import { type Catalogue, createSay, type Phrases } from "../translator.ts";
import { BUILDING } from "./building.ts";
import { DIALOGS } from "./dialogs.ts";
import { EXTENSIONS, PLUGIN_FACTS } from "./extensions.ts";
import { HELP, HINTS } from "./help.ts";
import { CONTEXT_PARTS, INSPECTION, JUDGES, VERDICTS } from "./inspection.ts";
import { MEMORY } from "./memory.ts";
import { ADVICE, CAUSES, DETAILS, FAILURES, KEY_SOURCES, MODEL_ERRORS, WHEN } from "./model-errors.ts";
import { ACTIONS, REASONS, RULE_MISTAKES } from "./reasons.ts";
import { RECEIPTS, SKILL_REASONS } from "./receipts.ts";
import { ROUTING } from "./routing.ts";
import { SCREEN } from "./screen.ts";
import { GAPS, PLACES, REVERSALS, SCOPES, SESSIONS } from "./sessions.ts";
import { BEHAVIORS, LANGUAGES, SETTINGS } from "./settings.ts";
import { EXITS, HOOK_PROBLEMS, TRANSCRIPT } from "./transcript.ts";
import { WORKFLOWS } from "./workflows.ts";

export const AREAS: Phrases[] = [
  SCREEN,
  TRANSCRIPT,
  MODEL_ERRORS,
  DIALOGS,
  REASONS,
  HELP,
  SESSIONS,
  SETTINGS,
  INSPECTION,
  EXTENSIONS,
  MEMORY,
  WORKFLOWS,
  BUILDING,
  RECEIPTS,
  ROUTING,
];

export const CATALOGUE: Catalogue = {
  phrase: Object.assign({}, ...AREAS),
  action: ACTIONS,
  advice: ADVICE,
  behavior: BEHAVIORS,
  cause: CAUSES,
  detail: DETAILS,
  exit: EXITS,
  fact: PLUGIN_FACTS,
  failure: FAILURES,
  gap: GAPS,
  hint: HINTS,
  judge: JUDGES,
  language: LANGUAGES,
  mistake: RULE_MISTAKES,
  part: CONTEXT_PARTS,
  problem: HOOK_PROBLEMS,
  reason: { ...REASONS, ...SKILL_REASONS },
  reversal: REVERSALS,
  scope: SCOPES,
  source: KEY_SOURCES,
  verdict: VERDICTS,
  when: WHEN,
  where: PLACES,
};

export const KOREAN: Say = createSay(CATALOGUE);
