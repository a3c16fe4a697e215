#include "shell/commands.hpp"

#include "shell/verbs.hpp"

namespace berth::shell {
namespace {

std::vector<Command> make_table() {
  using enum Reach;
  const std::string files = " f,filename=FILE R,recursive ";
  const std::string picks = files + "l,selector=SELECTOR ";
  const std::string finds = picks + "field-selector=SELECTOR A,all-namespaces ";
  const std::string writes = " o,output=FORMAT template=TEMPLATE dry-run=client|server|none?client ";
  const std::string creates = writes + "save-config validate=strict|warn|ignore?strict record ";
  const std::string edits = picks + writes + "all record ";
  const std::string removes = " force grace-period=N timeout=DURATION ";
  const std::string bounds = " n,namespace=NAMESPACE at-least=N at-most=N exactly=N ";

  // clang-format off
  return {
      {"kubectl get", verbs::get, Reads, "TYPE [NAME...]", "List objects.",
       finds + "o,output=FORMAT template=TEMPLATE L,label-columns=KEYS show-labels show-kind no-headers sort-by=JSONPATH "
               "ignore-not-found show-managed-fields w,watch"},
      {"kubectl describe", verbs::describe, Reads, "TYPE [NAME...]", "Show objects in detail, with their events.",
       picks + "A,all-namespaces"},
      {"kubectl events", verbs::events, Reads, "", "List events, oldest first.",
       "A,all-namespaces for=TYPE/NAME types=Normal,Warning no-headers o,output=FORMAT template=TEMPLATE"},
      {"kubectl top node|nodes|no", verbs::top_nodes, Reads, "[NODE]", "Show nodes' simulated use.",
       "l,selector=SELECTOR sort-by=cpu|memory no-headers use-protocol-buffers"},
      {"kubectl top pod|pods|po", verbs::top_pods, Reads, "[POD]", "Show pods' simulated use.",
       "l,selector=SELECTOR field-selector=SELECTOR A,all-namespaces sort-by=cpu|memory no-headers use-protocol-buffers"},
      {"kubectl explain", verbs::explain, Reads, "TYPE[.FIELD...]", "Show what a field means.", "recursive"},
      {"kubectl apply", verbs::apply, Changes, "-f FILE", "Create or update the objects in a file.",
       picks + creates},
      {"kubectl create", verbs::create, Changes, "-f FILE", "Create the objects in a file.", picks + creates},
      {"kubectl create deployment|deploy", verbs::create_deployment, Changes, "NAME [-- COMMAND...]",
       "Create a Deployment.", creates + "image=IMAGE r,replicas=N port=N"},
      {"kubectl create job", verbs::create_job, Changes, "NAME [-- COMMAND...]", "Create a Job.",
       creates + "image=IMAGE from=cronjob/NAME"},
      {"kubectl create cronjob|cj", verbs::create_cron_job, Changes, "NAME [-- COMMAND...]", "Create a CronJob.",
       creates + "image=IMAGE schedule=SCHEDULE restart=POLICY"},
      {"kubectl create quota|resourcequota", verbs::create_quota, Changes, "NAME", "Create a ResourceQuota.",
       creates + "hard=PAIRS scopes=SCOPES"},
      {"kubectl create namespace|ns", verbs::create_namespace, Changes, "NAME", "Create a namespace.", creates},
      {"kubectl create poddisruptionbudget|pdb", verbs::create_budget, Changes, "NAME",
       "Create a disruption budget.", creates + "selector=SELECTOR min-available=AMOUNT max-unavailable=AMOUNT"},
      {"kubectl create priorityclass|pc", verbs::create_priority_class, Changes, "NAME", "Create a priority class.",
       creates + "value=N global-default description=TEXT preemption-policy=POLICY"},
      {"kubectl create configmap|cm", verbs::create_config_map, Changes, "NAME", "Create a ConfigMap.",
       creates + "from-literal=KEY=VALUE from-file=FILE"},
      {"kubectl create secret generic", verbs::create_secret, Changes, "NAME", "Create a Secret.",
       creates + "from-literal=KEY=VALUE from-file=FILE type=TYPE"},
      {"kubectl create serviceaccount|sa", verbs::create_service_account, Changes, "NAME", "Create a service account.", creates},
      {"kubectl run", verbs::run, Changes, "NAME [-- ARGUMENT...]", "Create a pod.",
       creates + "image=IMAGE l,labels=LABELS annotations=PAIR env=PAIR port=N restart=POLICY "
                 "image-pull-policy=POLICY command overrides=JSON override-type=json|merge|strategic"},
      {"kubectl expose", verbs::expose, Changes, "TYPE NAME", "Create a Service for a workload's pods.",
       files + creates + "name=NAME port=N target-port=PORT protocol=PROTOCOL type=TYPE cluster-ip=IP "
                         "l,labels=LABELS"},
      {"kubectl autoscale", verbs::autoscale, Changes, "TYPE NAME", "Create a HorizontalPodAutoscaler.",
       files + creates + "name=NAME min=N max=N cpu=TARGET cpu-percent=N"},
      {"kubectl replace", verbs::replace, Changes, "-f FILE", "Replace objects with those in a file.",
       files + creates + removes},
      {"kubectl delete", verbs::remove, Changes, "TYPE [NAME...]", "Delete objects, and wait until they are gone.",
       finds + writes + removes + "all now wait ignore-not-found cascade=background|foreground|orphan?background"},
      {"kubectl label", verbs::label, Changes, "TYPE NAME KEY=VALUE... KEY-...", "Set or remove labels.",
       finds + writes + "all overwrite list"},
      {"kubectl annotate", verbs::annotate, Changes, "TYPE NAME KEY=VALUE... KEY-...",
       "Set or remove annotations.", finds + writes + "all overwrite list"},
      {"kubectl patch", verbs::patch, Changes, "TYPE NAME -p PATCH", "Change some fields of an object.",
       files + writes + "p,patch=PATCH patch-file=FILE type=strategic|merge|json subresource=status|scale"},
      {"kubectl edit", verbs::edit, Changes, "TYPE NAME", "Change an object in the editor, or to the text on standard input.",
       files + creates},
      {"kubectl scale", verbs::scale, Changes, "TYPE NAME --replicas=N", "Set a workload's number of replicas.",
       edits + "replicas=N current-replicas=N"},
      {"kubectl set image", verbs::set_image, Changes, "TYPE NAME CONTAINER=IMAGE...", "Change containers' images.",
       edits},
      {"kubectl set resources", verbs::set_resources, Changes, "TYPE NAME", "Change requests and limits.",
       edits + "c,containers=NAME requests=AMOUNTS limits=AMOUNTS"},
      {"kubectl set env", verbs::set_env, Changes, "TYPE NAME KEY=VALUE... KEY-...",
       "Change containers' environment.", edits + "c,containers=NAME"},
      {"kubectl rollout status", verbs::rollout_status, Changes, "TYPE NAME", "Follow a rollout to its end.",
       picks + "w,watch timeout=DURATION"},
      {"kubectl rollout history", verbs::rollout_history, Reads, "TYPE NAME", "List a workload's revisions.",
       picks + "revision=N"},
      {"kubectl rollout undo", verbs::rollout_undo, Changes, "TYPE NAME", "Go back to an earlier revision.",
       picks + writes + "to-revision=N"},
      {"kubectl rollout restart", verbs::rollout_restart, Changes, "TYPE [NAME]", "Replace a workload's pods.",
       picks + "o,output=FORMAT"},
      {"kubectl rollout pause", verbs::rollout_pause, Changes, "TYPE NAME", "Hold a Deployment's rollouts.",
       picks + "o,output=FORMAT"},
      {"kubectl rollout resume", verbs::rollout_resume, Changes, "TYPE NAME", "Let them go on.",
       picks + "o,output=FORMAT"},
      {"kubectl taint", verbs::taint, Changes, "nodes NODE KEY[=VALUE]:EFFECT... KEY[:EFFECT]-...",
       "Add or remove taints.", writes + "l,selector=SELECTOR all overwrite"},
      {"kubectl cordon", verbs::cordon, Changes, "NODE...", "Keep new pods off a node.",
       "l,selector=SELECTOR dry-run=client|server|none?client"},
      {"kubectl uncordon", verbs::uncordon, Changes, "NODE...", "Let them on again.",
       "l,selector=SELECTOR dry-run=client|server|none?client"},
      {"kubectl drain", verbs::drain, Changes, "NODE...", "Cordon a node and evict its pods.",
       removes + "l,selector=SELECTOR dry-run=client|server|none?client ignore-daemonsets delete-emptydir-data "
                 "disable-eviction pod-selector=SELECTOR skip-wait-for-delete-timeout=N"},
      {"kubectl wait", verbs::wait, Changes, "TYPE [NAME...] --for=CONDITION", "Let time pass until a condition holds.",
       finds + "all for=CONDITION timeout=DURATION o,output=FORMAT"},
      {"kubectl config set-context", verbs::set_context, Remembers, "--current --namespace=NAMESPACE",
       "Choose the default namespace.", "current"},
      {"kubectl api-resources", verbs::api_resources, Reads, "", "List the types that Berth models.", "no-headers"},
      {"kubectl version", verbs::version, Reads, "", "Show the Kubernetes version that Berth follows.", "client"},

      {"why", verbs::why, Reads, "[POD]", "Show where a pod can go, and why not elsewhere, or why any is Pending.",
       "n,namespace=NAMESPACE A,all-namespaces l,selector=SELECTOR o,output=text|json|yaml verbose accept=GAP"},
      {"what-if", verbs::what_if, Reads, "drain|upgrade|fail|delete|taint|scale|apply|add|replace|survive|fit|version ...",
       "Try an action on a copy of the cluster.",
       "l,selector=SELECTOR replicas=N n,namespace=NAMESPACE o,output=text|json|yaml verbose accept=GAP at-max fail-on=WHAT "
       "nodes=N surge=N max-unavailable=N preset=gke|eks|aks drain-timeout=DURATION"},
      {"check", verbs::check, Reads, "", "Show whether the cluster is ready for maintenance.",
       "n,namespace=NAMESPACE A,all-namespaces l,selector=SELECTOR o,output=text|json|yaml verbose accept=GAP fail-on=WHAT"},
      {"autoscale", verbs::autoscale_nodes, Reads, "", "Show which node group grows, and which nodes can go.",
       "o,output=text|json|yaml verbose accept=GAP"},
      {"plan", verbs::plan, Reads, "", "Find the fewest nodes on which everything runs.",
       "survive=node|zone at-max o,output=text|json|yaml verbose accept=GAP"},
      {"sleep", verbs::sleep, Changes, "DURATION", "Let time pass, as in 30, 90s or 5m.", ""},
      {"undo", verbs::undo, Rewinds, "", "Take back the last line that changed the cluster.", ""},
      {"cluster new", verbs::cluster_new, Replaces, "", "Start again with another cluster.",
       "f,filename=FILE empty seed=N config=FILE kubernetes-version=VERSION out-of-disk required-during-execution"},
      {"node add", verbs::node_add, Changes, "NAME...", "Join a new machine.",
       "zone=ZONE region=REGION cpu=AMOUNT memory=AMOUNT pods=N l,labels=LABELS gpus=N gpu-model=NAME gpu-memory=AMOUNT like=NODE"},
      {"node cut", verbs::node_cut, Changes, "NODE...", "Cut a machine off from the control plane.", ""},
      {"node reconnect", verbs::node_reconnect, Changes, "NODE...", "Connect it again.", ""},
      {"node fill", verbs::node_fill, Changes, "NODE memory|disk|inodes|processes AMOUNT",
       "Set how much of a machine is in use, as in 7900Mi or 95%.", ""},
      {"ssh", verbs::ssh, Changes, "NODE systemctl stop|start|restart|status kubelet",
       "Stop or start a machine's kubelet.", std::nullopt},

      {"challenge start", verbs::challenge_start, Changes, "NAME <<'EOF'", "Set goals, and judge what follows.", ""},
      {"challenge status", verbs::challenge_status, Reads, "", "Show which goals are met, and why not the others.",
       "o,output=text|json"},
      {"challenge give-up", verbs::challenge_give_up, Remembers, "", "Note that the solution was shown.", ""},
      {"expect pods", verbs::expect_pods, Reads, "[TYPE/NAME]", "Fail unless so many pods match.",
       bounds + "l,selector=SELECTOR ready on=NODES not-on=NODES each"},
      {"expect fits", verbs::expect_fits, Reads, "[TYPE/NAME]", "Fail unless a new pod fits these nodes, and not those.",
       "n,namespace=NAMESPACE on=NODES not-on=NODES"},
      {"expect lands", verbs::expect_lands, Reads, "[TYPE/NAME]", "Fail unless a new pod would go to one of these nodes.",
       "n,namespace=NAMESPACE on=NODES"},
      {"expect nodes", verbs::expect_nodes, Reads, "[NODE...]", "Fail unless so many of the nodes exist.",
       "ready at-least=N at-most=N exactly=N"},
      {"expect cordoned", verbs::expect_cordoned, Reads, "NODE...", "Fail unless the nodes are cordoned.", ""},
      {"expect field", verbs::expect_field, Reads, "TYPE/NAME JSONPATH", "Fail unless a field has this value.",
       bounds + "is=TEXT"},
      {"expect unchanged", verbs::expect_unchanged, Reads, "TYPE[/NAME] [JSONPATH...]",
       "Fail unless these are as at the challenge's start.", "n,namespace=NAMESPACE except=NAMES allow-new"},

      {"cat", verbs::cat, Reads, "[FILE...]", "Print files. cat > FILE <<EOF writes one.", ""},
      {"vim|vi|nano", verbs::vim, Reads, "FILE", "Open a file in the editor.", ""},
      {"tee", verbs::tee, Remembers, "FILE...", "Write files, and print the same.", "a,append"},
      {"seq", verbs::seq, Reads, "[FIRST] LAST", "Print numbers.", ""},
      {"echo", verbs::echo, Reads, "[WORD...]", "Print words.", std::nullopt},
      {"ls", verbs::ls, Reads, "", "List the files written here.", "l,long a,all"},
      {"rm", verbs::rm, Remembers, "FILE...", "Remove such files.", "f,force"},
      {"grep", verbs::grep, Reads, "PATTERN [FILE...]", "Keep the lines that match.",
       "v,invert-match i,ignore-case c,count q,quiet w,word-regexp o,only-matching E,extended-regexp F,fixed-strings "
       "e,regexp=PATTERN A,after-context=N B,before-context=N C,context=N"},
      {"head", verbs::head, Reads, "[FILE...]", "Keep the first lines.", "n,lines=N"},
      {"tail", verbs::tail, Reads, "[FILE...]", "Keep the last lines.", "n,lines=N"},
      {"wc", verbs::wc, Reads, "[FILE...]", "Count lines, words or bytes.", "l,lines w,words c,bytes"},
      {"sort", verbs::sort, Reads, "[FILE...]", "Sort lines.", "r,reverse n,numeric-sort u,unique k,key=FIELD"},
      {"uniq", verbs::uniq, Reads, "[FILE...]", "Join equal neighbouring lines.", "c,count"},
      {"awk", verbs::awk, Reads, "'{print $N, ...}' [FILE...]", "Keep some columns.", ""},
      {"sed", verbs::sed, Remembers, "'s/OLD/NEW/' [FILE...]", "Replace text.", "i,in-place E,regexp-extended"},
      {"help", verbs::help, Reads, "[COMMAND]", "List the commands, or show one's flags.", ""},
  };
  // clang-format on
}

}  // namespace

std::span<const Command> commands() {
  static const std::vector<Command> table = make_table();
  return table;
}

}  // namespace berth::shell
