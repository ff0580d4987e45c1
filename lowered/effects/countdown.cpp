// Countdown.cs as Roslyn lowers it. A WaitForSeconds cannot be given a new duration, so each beat
// needs its own.
#include "lowered/runtime/effect.hpp"

namespace tracecmp::lowered {
namespace {

class Countdown final : public StateMachine<"<Run>d__2"> {
    int state = 0;
    Ref<Object> current;
    int beats;
    MonoBehaviour* self;
    int left = 0;

public:
    Countdown(MonoBehaviour* self, int beats) : beats{beats}, self{self} {}

    bool MoveNext() override {
        switch (state) {
        case 0:
            state = -1;
            left = beats;
            break;
        case 1:
            state = -1;
            --left;
            break;
        default: return false;
        }
        if (left > 0) {
            self->transform.scale = Vector3::one * static_cast<float>(left);
            current = make<WaitForSeconds>(0.25f * static_cast<float>(left));
            state = 1;
            return true;
        }
        Debug::Log("go");
        return false;
    }

    void Dispose() override {}
    void Reset() override { throw NotSupportedException{}; }
    Object* Current() const override { return current.get(); }

    Fields fields() const override {
        return {{"<>1__state", state},
                {"<>2__current", current},
                {"beats", beats},
                {"<>4__this", self},
                {"<left>5__2", left}};
    }
};

} // namespace

Ref<IEnumerator> countdown(MonoBehaviour& self, int beats) { return make<Countdown>(&self, beats); }

} // namespace tracecmp::lowered
