/** `podlab plot` */
import { hpaChart } from "../../advice/hpa_chart.ts";
import { isKind } from "../../api/metadata.ts";
import { UsageError } from "../../kubectl/framework/command.ts";
import { renderPlot } from "../../view/pictures/plot.ts";
import { plotSvg } from "../../view/pictures/plot_svg.ts";
import type { PodlabCall, PodlabCommand } from "../programs.ts";
import { formatJson, pictureFormat, PLOT_FLAGS } from "./options.ts";
import { findSubject } from "./subject.ts";

export const plotCommand: PodlabCommand = {
  name: "plot",
  summary: "Draw an autoscaler's demand, utilization and replicas over time",
  usage: "podlab plot hpa/NAME [-o svg|json] [--narrow]",
  flags: PLOT_FLAGS,
  run({ world, io, args, flags, namespace }: PodlabCall): void {
    const format = pictureFormat(flags, "plot");
    const size = flags.boolean("narrow") ? "narrow" : "wide";
    if (size === "narrow" && format !== "svg") throw new UsageError("--narrow needs -o svg");
    const subject = findSubject(world, namespace, args, "plot");
    if (!isKind(subject, "HorizontalPodAutoscaler")) {
      throw new UsageError(
        `podlab plot draws a HorizontalPodAutoscaler, as in hpa/web, not a ${subject.kind}`,
      );
    }
    const chart = hpaChart(world, subject);
    if (chart.panels.length === 0) {
      throw new UsageError(
        `hpa/${subject.metadata.name} has made no decision yet: let time pass, as with sleep 60`,
      );
    }
    io.out(
      format === "json" ? formatJson(chart) : format === "svg" ? plotSvg(chart, size) : renderPlot(chart),
    );
  },
};
