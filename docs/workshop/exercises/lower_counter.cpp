// Do the C# compiler's work: write MoveNext for this method.
//
//     IEnumerator Run()
//     {
//         int count = 0;
//         yield return null;
//         count++;
//         yield return null;
//         count++;
//     }
//
// MoveNext runs to the next `yield return` and says true, or to the end and says false. `state` is
// 0 before the first call, n while suspended at the nth `yield return`, and -1 after the end.
//
// Counter changes nothing that a player could see, so the check reads `state` and `count` too.
#include "tools/entry/entry.hpp"

using namespace tracecmp::lowered;

class Counter final : public StateMachine<"<Run>d__1"> {
    int state = 0;
    Ref<Object> current;
    int count = 0;

public:
    bool MoveNext() override {
        // TODO: switch on `state`.
        return false;
    }

    void Dispose() override {}
    void Reset() override { throw NotSupportedException{}; }
    Object* Current() const override { return current.get(); }

    // C++ has no reflection, so this is how the check reads the members, by their names in C#.
    Fields fields() const override {
        return {{"<>1__state", state}, {"<>2__current", current}, {"<count>5__2", count}};
    }
};

Ref<IEnumerator> counter(MonoBehaviour& /*self*/) { return make<Counter>(); }

TRACECMP_EFFECT(counter)
