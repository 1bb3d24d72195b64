// What the widget libraries need in an old or slow browser. It runs before them.

// Safari before 17.4.
AbortSignal.any ??= (signals) => {
  const both = new AbortController();
  for (const signal of signals) {
    if (signal.aborted) both.abort(signal.reason);
    signal.addEventListener("abort", () => both.abort(signal.reason));
  }
  return both.signal;
};
AbortSignal.prototype.throwIfAborted ??= function () {
  if (this.aborted) throw this.reason;
};

// Safari before 16.
AbortSignal.timeout ??= (ms) => {
  const clock = new AbortController();
  setTimeout(() => clock.abort(new DOMException("timed out", "TimeoutError")), ms);
  return clock.signal;
};

// anywidget gives a widget two seconds to load, and ignores its messages for good after that.
// A cheap tablet needs longer. Every other caller gets the time that it asks for.
{
  const timeout = AbortSignal.timeout.bind(AbortSignal);
  AbortSignal.timeout = (ms) => timeout(ms === 2000 && new Error().stack.includes("/anywidget/") ? 120_000 : ms);
}
