task: Lower a sequence of loops
number: 3
against: TimeWarp
written-as: state-machine
# The scene comes first, since a missing loop is easier to see there than in the states.
runs:
  - {}
  - machine-fields: true
