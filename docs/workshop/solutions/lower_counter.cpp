// The yields cut the method into three pieces, and `state` says which is next. It is -1 while a
// piece runs, so a machine that ends, or throws, is never resumed.
#include "tools/entry/entry.hpp"

using namespace tracecmp::lowered;

class Counter final : public StateMachine<"<Run>d__1"> {
    int state = 0;
    Ref<Object> current;
    int count = 0;

public:
    bool MoveNext() override {
        switch (state) {
        case 0:
            state = -1;
            count = 0;
            current = nullptr;
            state = 1;
            return true;
        case 1:
            state = -1;
            ++count;
            current = nullptr;
            state = 2;
            return true;
        case 2:
            state = -1;
            ++count;
            return false;
        default: return false;
        }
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
