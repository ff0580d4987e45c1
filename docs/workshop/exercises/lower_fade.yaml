task: Lower a loop
number: 2
against: Fade
written-as: state-machine
machine-fields: true
