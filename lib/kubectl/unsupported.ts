/** The verbs and flags of the real kubectl that Podlab lacks. One that a command does define is not refused. */
import type { Unsupported } from "./framework/dispatch.ts";

const words = (text: string): string[] => text.trim().split(/\s+/);
const under = (verb: string, text: string): string[] => words(text).map((word) => `${verb} ${word}`);

export const UNSUPPORTED: Unsupported = {
  commands: [
    ...words(`
      alpha api-versions attach auth certificate cluster-info completion cp debug diff edit
      kustomize options plugin port-forward proxy`),
    ...under("set", "sa selector serviceaccount subject"),
    ...under("apply", "edit-last-applied set-last-applied view-last-applied"),
    ...under("create", "clusterrole clusterrolebinding ing ingress role rolebinding token"),
    ...under(
      "config",
      `delete-cluster delete-context delete-user get-clusters get-contexts get-users
      rename-context set set-cluster set-credentials unset use use-context view`,
    ),
  ],
  flags: {
    "": words(`
      allow-missing-template-keys as as-group as-uid cache-dir certificate-authority chunk-size client-certificate
      client-key cluster context disable-compression field-manager insecure-skip-tls-verify k kubeconfig kuberc
      kustomize local log-flush-frequency match-server-version password profile profile-output raw record
      request-timeout s server show-managed-fields template tls-server-name token user username v vmodule
      warnings-as-errors`),
    apply: words(`
      all cascade force force-conflicts grace-period openapi-patch overwrite prune prune-allowlist server-side
      timeout wait`),
    create: words("edit windows-line-endings"),
    "create configmap": words("append-hash"),
    "create secret": words("append-hash cert docker-email docker-password docker-server docker-username key"),
    delete: words("i interactive"),
    exec: words("f filename pod-running-timeout"),
    get: words("server-print"),
    logs: words(
      "all-pods f follow ignore-errors limit-bytes max-log-requests prefix since since-time timestamps",
    ),
    run: words(`
      attach cascade f filename force grace-period i leave-stdin-open pod-running-timeout q quiet R recursive rm
      stdin t timeout tty wait`),
    "rollout history": words("o output"),
    scale: words("timeout"),
    "set env": words("from keys prefix resolve"),
    "top node": words("show-swap use-protocol-buffers"),
    "top pod": words("show-swap use-protocol-buffers"),
  },
};
