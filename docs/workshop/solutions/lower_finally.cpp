// Each finally block is a method with two callers: MoveNext, where the body leaves the try, and
// Dispose, which reads from the state which of them are pending. Roslyn also marks the running body
// with states -3 and -4, so that an exception finds them: `tracecmp show Shield` has that form.
#include "tools/entry/entry.hpp"

using namespace tracecmp::lowered;

class Shield final : public StateMachine<"<Run>d__1"> {
    int state = 0;
    Ref<Object> current;
    MonoBehaviour* self;

public:
    explicit Shield(MonoBehaviour* self) : self{self} {}

    bool MoveNext() override {
        switch (state) {
        case 0:
            state = -1;
            Debug::Log("shield up");
            state = 1;
            return true;
        case 1:
            state = -1;
            self->transform.scale = Vector3::one * 2.0f;
            state = 2;
            return true;
        case 2:
            state = -1;
            InnerFinally();
            state = 3;
            return true;
        case 3:
            state = -1;
            OuterFinally();
            return false;
        default: return false;
        }
    }

    void InnerFinally() { self->transform.scale = Vector3::one; }

    void OuterFinally() {
        state = -1; // So that a second Dispose finds nothing pending.
        Debug::Log("shield down");
    }

    void Dispose() override {
        if (state == 2) InnerFinally();
        if (state >= 1 && state <= 3) OuterFinally();
    }

    // Unity never calls Dispose. So that yours can be checked, this machine is disposed when it is
    // dropped, as it would be by a foreach.
    ~Shield() override {
        const InWorld scope{self->runner().world};
        Dispose();
    }

    void Reset() override { throw NotSupportedException{}; }
    Object* Current() const override { return current.get(); }

    Fields fields() const override {
        return {{"<>1__state", state}, {"<>2__current", current}, {"<>4__this", self}};
    }
};

Ref<IEnumerator> shield(MonoBehaviour& self) { return make<Shield>(&self); }

TRACECMP_EFFECT(shield)
