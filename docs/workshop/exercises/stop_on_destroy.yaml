task: Rewrite a C# coroutine as async
number: 15
written-as: async
no-mistake: true
keep: ["public void Defuse() => Destroy(gameObject);"]
ignore: [fields]
runs:
  - {}
  - set: {ticks: 2, tickTime: 0.15}
    time-scale: 0.5
  # While it ticks, while it swells, and in its last wait. A method that tests for its object after
  # each wait ends later than one that is cancelled, and that is as good.
  - call: {Defuse: 10}
    ignore: [fields, lifetime]
  - call: {Defuse: 20}
    ignore: [fields, lifetime]
  - call: {Defuse: 22}
    ignore: [fields, lifetime]
