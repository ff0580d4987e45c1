task: Remove the garbage from a heartbeat
number: 5
against: Heartbeat
written-as: state-machine
max-allocations: 0
runs:
  - {}
  - set: {period: 0.25}
