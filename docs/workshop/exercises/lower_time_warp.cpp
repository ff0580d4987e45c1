// Lower a sequence with two loops. This time the members are yours to add.
//
//     IEnumerator Run()
//     {
//         transform.position += Vector3.left;
//         yield return null;
//
//         for (int i = 0; i < 4; i++)
//         {
//             transform.position += new Vector3(0.2f, 0f, 0f);
//             yield return null;
//         }
//
//         for (int i = 0; i < 4; i++)
//         {
//             transform.Rotate(0f, 90f * i, 0f);
//             yield return null;
//         }
//     }
//
// In C++ the loops' bodies are `self->transform.position += {0.2f, 0.0f, 0.0f};` and
// `self->transform.rotate(0.0f, 90.0f * i, 0.0f);`. The two loops share one field, which Roslyn
// calls "<i>5__2". The check compares it, and `state`, after every step.
#include "tools/entry/entry.hpp"

using namespace tracecmp::lowered;

class TimeWarp final : public StateMachine<"<Run>d__1"> {
    int state = 0;
    Ref<Object> current;
    MonoBehaviour* self;

public:
    explicit TimeWarp(MonoBehaviour* self) : self{self} {}

    bool MoveNext() override {
        switch (state) {
        case 0:
            state = -1;
            self->transform.position += Vector3::left;
            current = nullptr;
            state = 1;
            return true;
        // TODO: a case for each yield.
        default: return false;
        }
    }

    void Dispose() override {}
    void Reset() override { throw NotSupportedException{}; }
    Object* Current() const override { return current.get(); }

    Fields fields() const override {
        // TODO: list the loop counter too.
        return {{"<>1__state", state}, {"<>2__current", current}, {"<>4__this", self}};
    }
};

Ref<IEnumerator> time_warp(MonoBehaviour& self) { return make<TimeWarp>(&self); }

TRACECMP_EFFECT(time_warp)
