#pragma once

#include "shell/call.hpp"

/// What the rows of commands.cpp run. Each reports failure by throwing Error, or with `Call::fail`.
namespace berth::shell::verbs {

using Verb = void(Call&);

// kubectl/
Verb get, describe, events, top_nodes, top_pods, explain, api_resources, version, set_context;
Verb apply, create, replace, remove;
Verb create_deployment, create_job, create_namespace, create_config_map, create_secret,
    create_service_account, create_priority_class, create_budget, create_quota, create_cron_job, run, expose,
    autoscale;
Verb label, annotate, taint, patch, edit, scale, set_image, set_resources, set_env;
Verb cordon, uncordon, drain, wait;
Verb rollout_status, rollout_history, rollout_undo, rollout_restart, rollout_pause, rollout_resume;

// simulation/
Verb why, what_if, check, autoscale_nodes, plan, sleep, undo, cluster_new, node_add, node_cut, node_reconnect,
    node_fill, ssh;

// challenge/
Verb challenge_start, challenge_status, challenge_give_up;
Verb expect_pods, expect_nodes, expect_fits, expect_lands, expect_unchanged, expect_cordoned, expect_field;

// tools/
Verb cat, vim, tee, echo, seq, ls, rm, grep, head, tail, wc, sort, uniq, awk, sed;

Verb help;

}  // namespace berth::shell::verbs
