task: Write a MoveNext by hand, in C#
number: 13
against: Shake
written-as: state-machine
runs:
  - {}
  # At zero alone, an origin that is never assigned would pass. An effect of the catalog cannot
  # begin elsewhere, so this run is against the solution.
  - against: solution
    set: {transform.position: [2, 0, 0]}
  - machine-fields: true
  - set: {duration: 0.25, magnitude: 2}
    dt: [0.02, 0.05]
    machine-fields: true
