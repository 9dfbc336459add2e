import type { DailyNote, Schedule } from "@yardmaster/memory-core";
import { badInput } from "@yardmaster/memory-core/app-support";
import type { View } from "../../output/view.js";
import { toggle, value } from "../../parsing/inputs.js";
import { scheduleView } from "../../present/conversations.js";
import { YdCommand } from "../../yd-command.js";

export default class DailyCommand extends YdCommand<DailyNote | Schedule> {
  static override summary = "Write today's note from the day's activity, or have cron write it.";
  static override examples = [
    "agent-context daily",
    "agent-context daily --date yesterday",
    "DAILY_SUMMARY_HOUR=18 agent-context daily --schedule",
  ];
  static override flags = {
    date: value("DATE", "Another day, such as yesterday or 2031-03-09."),
    template: value("FILE", "What a new note starts from."),
    schedule: toggle("Add crontab lines for the daily note and the weekly review."),
    unschedule: toggle("Remove this memory's crontab lines."),
  };

  async run(): Promise<DailyNote | Schedule> {
    const { flags, memory } = await this.open(DailyCommand);
    const { date, template, schedule, unschedule } = flags;
    if ([schedule, unschedule, date ?? template].filter(Boolean).length > 1)
      throw badInput("--schedule and --unschedule each stand alone.", "Leave out the other flags.");
    if (schedule)
      return memory.conversations.schedule({ command: [process.execPath, this.context.ydScript] });
    return unschedule ? memory.conversations.unschedule() : memory.conversations.daily({ date, template });
  }

  protected present(result: DailyNote | Schedule): View {
    if ("lines" in result) return scheduleView(result);
    return [
      result.body,
      { aside: `${result.changed ? "Wrote" : "Nothing new for"} ${result.file ?? result.id}` },
    ];
  }
}
