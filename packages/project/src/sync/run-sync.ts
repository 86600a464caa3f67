import { type Catalog, type Exporter, type FilesOptions, ScError } from "@sc/core/lite";
import { type SyncOptions, syncFolders } from "@sc/sync";
import { applySettings, planSettings, type SettingsPlan } from "./host-config.js";
import { describeLayout } from "./host-layout.js";
import { IdleRun, type Outcome } from "./idle-run.js";

export interface SyncJob {
  readonly exporter: Exporter;
  /** Whether the exporter is one of ours, whose every input is known. */
  readonly isBuiltIn: boolean;
  readonly catalog: Catalog;
  readonly place: FilesOptions;
  readonly options: SyncOptions & { readonly cacheDir: string };
  /** The host's settings, to be changed too. */
  readonly hostConfig?: string;
}

/** Describes a host's folders, and writes them and its settings unless this is a dry run. */
export async function runSync(job: SyncJob): Promise<Outcome & { settings?: SettingsPlan }> {
  const { exporter, catalog, place, options, hostConfig } = job;
  const { format } = exporter;
  const rest = [
    place,
    catalog.tools,
    options.sources?.roots,
    options.sources?.config,
    options.home,
  ];
  const idleRun =
    job.isBuiltIn && hostConfig === undefined
      ? new IdleRun({ format, to: place.to, skills: catalog.skills, rest }, options.cacheDir)
      : undefined;
  const recalled = idleRun?.recall();
  if (recalled) return recalled;

  const { value: layout, diagnostics } = describeLayout(exporter, catalog, place);
  if (hostConfig !== undefined && layout.settings === undefined) {
    throw new ScError(
      "usage/invalid-option",
      `${format} has no settings for --host-config to change.`,
    );
  }
  // Settings that can't be read must stop the run before anything is written.
  const settings = hostConfig === undefined ? undefined : planSettings(hostConfig, layout);
  const plan = await syncFolders(layout, options);
  const outcome = {
    ...plan,
    drift: plan.drift || (settings?.plan.keys.length ?? 0) > 0,
    notes: layout.notes ?? [],
    diagnostics: [...plan.diagnostics, ...(settings?.diagnostics ?? []), ...diagnostics],
  };
  if (!options.dryRun) {
    if (settings) applySettings(settings.plan.file, layout);
    idleRun?.remember(outcome, layout);
  }
  return { ...outcome, settings: settings?.plan };
}
