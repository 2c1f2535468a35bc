// What kubectl prints here was recorded from Kubernetes 1.34.3.
import { BARE_NODE, shellAfter } from "../../shell/testing.ts";

Deno.test("create makes objects from flags", () => {
  shellAfter().check(`
    $ kubectl create ns w
    namespace/w created
    $ kubectl create ns w
    Error from server (AlreadyExists): namespaces "w" already exists
    [1]
    $ kubectl create deploy x --image=nginx:1 -r 2 --dry-run=client -o yaml -n w
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      labels:
        app: x
      name: x
      namespace: w
    spec:
      replicas: 2
      selector:
        matchLabels:
          app: x
      strategy: {}
      template:
        metadata:
          labels:
            app: x
        spec:
          containers:
          - image: nginx:1
            name: nginx
            resources: {}
    status: {}
    $ kubectl create deploy --image=x
    error: exactly one NAME is required, got 0
    See 'kubectl create deployment -h' for help and examples
    [1]
    $ kubectl create deploy x
    error: required flag(s) "image" not set
    [1]
    $ kubectl create cj c --image=x --schedule='1 1 1 1 1'
    cronjob.batch/c created
    $ kubectl create job j --from=cj/c --dry-run=client -o jsonpath='{.metadata.annotations}{..blockOwnerDeletion}{..controller}{"\\n"}'
    {"cronjob.kubernetes.io/instantiate":"manual"}true
    $ kubectl create job j
    error: either --image or --from must be specified
    [1]
    $ kubectl create cm c --from-literal=a=b --from-literal=a=c
    error: cannot add key "a", another key by that name already exists in Data for ConfigMap "c"
    [1]
    $ kubectl create secret generic c --from-literal=a=é --dry-run=client -o yaml
    apiVersion: v1
    data:
      a: w6k=
    kind: Secret
    metadata:
      name: c
    $ kubectl create svc clusterip c --tcp=80 --dry-run=client -o yaml
    apiVersion: v1
    kind: Service
    metadata:
      labels:
        app: c
      name: c
    spec:
      ports:
      - name: "80"
        port: 80
        protocol: TCP
        targetPort: 80
      selector:
        app: c
      type: ClusterIP
    status:
      loadBalancer: {}
    $ kubectl create quota q --hard=cpu=0.5,pods=1 --dry-run=client -o yaml
    apiVersion: v1
    kind: ResourceQuota
    metadata:
      name: q
    spec:
      hard:
        cpu: 500m
        pods: "1"
    status: {}
    $ kubectl create quota q --hard=cpu=1GB
    error: quantities must match the regular expression '^([+-]?[0-9.]+)([eEinumkKMGTP]*[-+]?[0-9]*)$'
    podlab: cpu: Cannot parse quantity "1GB": unknown suffix
    [1]
    $ kubectl create quota q --hard=cpu
    error: Invalid argument syntax cpu, expected <resource>=<value>
    [1]
    $ kubectl create pc q --value=5 --global-default --dry-run=client -o yaml
    apiVersion: scheduling.k8s.io/v1
    globalDefault: true
    kind: PriorityClass
    metadata:
      name: q
    preemptionPolicy: PreemptLowerPriority
    value: 5
    $ kubectl create pdb q --selector='a=b,c in (d)' --max-unavailable=5% --dry-run=client -o yaml
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata:
      name: q
    spec:
      maxUnavailable: 5%
      selector:
        matchExpressions:
        - key: c
          operator: In
          values:
          - d
        matchLabels:
          a: b
    status:
      currentHealthy: 0
      desiredHealthy: 0
      disruptionsAllowed: 0
      expectedPods: 0
    $ kubectl create pdb q --selector=a=b
    error: one of min-available or max-unavailable must be specified
    [1]
  `);
});

Deno.test("run makes a pod", () => {
  shellAfter().check(`
    $ kubectl run r --image=x --overrides='{"spec":{"nodeName":"k"}}' --dry-run=client -o yaml -n w
    apiVersion: v1
    kind: Pod
    metadata:
      labels:
        run: r
      name: r
      namespace: w
    spec:
      containers:
      - image: x
        name: r
        resources: {}
      dnsPolicy: ClusterFirst
      nodeName: k
      restartPolicy: Always
    status: {}
    $ kubectl run r --image=x --overrides='{"spec":{"foo":"k"}}'
    podlab: --overrides: the unknown field spec.foo is dropped
    pod/r created
    $ kubectl run r2 --image=x --overrides='{"spec'
    error: Invalid JSON Patch
    [1]
    $ kubectl run r2 --image=x --restart=x
    error: invalid restart policy: x
    See 'kubectl run -h' for help and examples
    [1]
    $ kubectl run r2 --image=x --labels=x
    error: unexpected label spec: x
    [1]
    $ kubectl run r2 --image=x --env=x
    error: invalid env: x
    [1]
    $ kubectl run r2 --image=x --requests=cpu=1
    error: unknown flag: --requests
    See 'kubectl run --help' for usage.
    [1]
    $ kubectl run r2 --image=x -n nope
    Error from server (NotFound): namespaces "nope" not found
    [1]
    $ kubectl run r2 --image=x --port=80 --expose
    service/r2 created
    pod/r2 created
  `);
});

Deno.test("expose makes a Service", () => {
  shellAfter("kubectl create deployment w --image=x --replicas=0", BARE_NODE).check(`
    $ kubectl expose deploy w
    error: couldn't find port via --port flag or introspection
    [1]
    $ kubectl expose deploy w --port 80
    service/w exposed
    $ kubectl expose node k --port 80
    error: cannot expose a Node
    [1]
    $ kubectl get service w -o jsonpath='{.spec.selector} {.spec.ports[0].targetPort}'
    {"app":"w"} 80
  `);
});
