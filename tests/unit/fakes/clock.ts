/** Virtual time, which jumps to the next timer whenever all promises are waiting. So a timeout takes no real time. */
export class FakeClock {
  #now = 0;
  #timers = [];
  #isScheduled = false;

  now() {
    return this.#now;
  }

  setTimer(delay, callback) {
    const timer = { at: this.#now + Math.max(0, delay), callback };
    this.#timers.splice(this.#timers.findLastIndex(({ at }) => at <= timer.at) + 1, 0, timer);
    this.#schedule();
    return () => {
      this.#timers = this.#timers.filter((each) => each !== timer);
    };
  }

  #schedule() {
    if (this.#isScheduled || this.#timers.length === 0) return;
    this.#isScheduled = true;
    // An immediate runs only once no promise has anything left to do.
    setImmediate(() => {
      this.#isScheduled = false;
      const timer = this.#timers.shift();
      this.#now = timer?.at ?? this.#now;
      this.#schedule();
      timer?.callback();
    });
  }
}
