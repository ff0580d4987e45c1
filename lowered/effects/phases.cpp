// Phases.cs as Roslyn lowers it. The machine knows nothing of frames. It leaves an object in
// `current`, and Unity picks the moment of the next MoveNext by that object's type.
#include "lowered/runtime/effect.hpp"

namespace tracecmp::lowered {
namespace {

class Phases final : public StateMachine<"<Run>d__1"> {
    int state = 0;
    Ref<Object> current;

public:
    bool MoveNext() override {
        switch (state) {
        case 0:
            state = -1;
            Debug::Log("started");
            current = make<WaitForFixedUpdate>();
            state = 1;
            return true;
        case 1:
            state = -1;
            Debug::Log("physics has stepped");
            current = nullptr;
            state = 2;
            return true;
        case 2:
            state = -1;
            Debug::Log("a new frame");
            current = make<WaitForEndOfFrame>();
            state = 3;
            return true;
        case 3:
            state = -1;
            Debug::Log("the frame is drawn");
            return false;
        default: return false;
        }
    }

    void Dispose() override {}
    void Reset() override { throw NotSupportedException{}; }
    Object* Current() const override { return current.get(); }

    Fields fields() const override { return {{"<>1__state", state}, {"<>2__current", current}}; }
};

} // namespace

Ref<IEnumerator> phases(MonoBehaviour& /*self*/) { return make<Phases>(); }

} // namespace tracecmp::lowered
