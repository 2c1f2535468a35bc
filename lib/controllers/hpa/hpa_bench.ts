import { testShell } from "../../shell/testing.ts";

const SET_UP = `
kubectl create deployment web --image=nginx --replicas=2
kubectl patch deployment web --type=json -p '[{"op": "add", "path": "/spec/template/spec/containers/0/resources",
  "value": {"requests": {"cpu": "100m"}}}]'
kubectl autoscale deployment web --min=2 --max=30 --cpu=70%
`;

/** A daily wave with an hourly ripple, from about 200m to 1400m, that changes every minute. */
function dayCurve(): string {
  const rows = Array.from({ length: 1440 }, (_, minute) => {
    const cpu = 800 - 500 * Math.cos(2 * Math.PI * minute / 1440) + 100 * Math.sin(2 * Math.PI * minute / 60);
    return `${minute}m,${Math.round(cpu)}m`;
  });
  return ["time,cpu", ...rows].join("\n");
}

function benchScript(name: string, script: string): void {
  Deno.bench(name, { n: 5, warmup: 1 }, (timer) => {
    const shell = testShell({ files: { "day.csv": dayCurve() } });
    timer.start();
    const { err } = shell.run(SET_UP + script);
    timer.end();
    if (err) throw new Error(err);
  });
}

benchScript(
  "a day of one HPA under a changing load",
  "podlab load deployment/web --profile day.csv\nsleep 86400",
);
benchScript("a year of one HPA under a steady load", "podlab load deployment/web --cpu 700m\nsleep 31536000");
