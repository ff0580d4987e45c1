// Shield.cs as Roslyn lowers it. A real finally block would run at every `return true`, so each
// becomes a method. States -3 and -4 say which try the running body is in, and so tell Dispose
// which of those methods are pending.
#include "lowered/runtime/effect.hpp"

namespace tracecmp::lowered {
namespace {

class Shield final : public StateMachine<"<Run>d__1"> {
    int state = 0;
    Ref<Object> current;
    MonoBehaviour* self;

public:
    explicit Shield(MonoBehaviour* self) : self{self} {}

    bool MoveNext() override {
        try {
            switch (state) {
            case 0:
                state = -1;
                Debug::Log("shield up");
                state = -3;
                current = nullptr;
                state = 1;
                return true;
            case 1:
                state = -3;
                self->transform.scale = Vector3::one * 2.0f;
                state = -4;
                current = nullptr;
                state = 2;
                return true;
            case 2:
                state = -4;
                Finally2();
                current = nullptr;
                state = 3;
                return true;
            case 3:
                state = -3;
                Finally1();
                return false;
            default: return false;
            }
        } catch (...) {
            Dispose();
            throw;
        }
    }

    void Finally1() {
        state = -1;
        Debug::Log("shield down");
    }

    void Finally2() {
        state = -3;
        self->transform.scale = Vector3::one;
    }

    void Dispose() override {
        const bool in_inner_try = state == -4 || state == 2;
        const bool in_outer_try = in_inner_try || state == -3 || state == 1 || state == 3;
        if (in_inner_try) Finally2();
        if (in_outer_try) Finally1();
    }

    void Reset() override { throw NotSupportedException{}; }
    Object* Current() const override { return current.get(); }

    Fields fields() const override {
        return {{"<>1__state", state}, {"<>2__current", current}, {"<>4__this", self}};
    }
};

} // namespace

Ref<IEnumerator> shield(MonoBehaviour& self) { return make<Shield>(&self); }

} // namespace tracecmp::lowered
