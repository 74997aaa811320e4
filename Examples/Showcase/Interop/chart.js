// The chart's hook.
