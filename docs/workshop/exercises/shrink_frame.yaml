task: Shrink a coroutine frame
number: 16
written-as: awaitable
max-frame-bytes: 128
keep:
  - |
    Task play(Behaviour& self, GameObject& red, GameObject& blue, int steps) {
        self.start(hop(red, 1.0f, steps));
        co_await next_frame();
        self.start(hop(blue, 2.0f, steps));
    }
runs:
  - {}
  # The second ball starts after frame 1, so all that one hop allocates counts against this budget.
  - set: {steps: 20}
    max-bytes: 128
