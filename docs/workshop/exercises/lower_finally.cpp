// Lower two finally blocks. The rest of this method is done.
//
//     IEnumerator Run()
//     {
//         Debug.Log("shield up");
//         try
//         {
//             yield return null;
//             transform.localScale = Vector3.one * 2f;
//             try
//             {
//                 yield return null;
//             }
//             finally
//             {
//                 transform.localScale = Vector3.one;
//             }
//             yield return null;
//         }
//         finally
//         {
//             Debug.Log("shield down");
//         }
//     }
//
// A finally block runs when the body leaves its try, and when the machine is disposed while it is
// suspended inside that try. The check runs it to the end, and then stops it at each yield in turn.
#include "tools/entry/entry.hpp"

using namespace tracecmp::lowered;

class Shield final : public StateMachine<"<Run>d__1"> {
    int state = 0;
    Ref<Object> current;
    MonoBehaviour* self;

public:
    explicit Shield(MonoBehaviour* self) : self{self} {}

    bool MoveNext() override {
        // TODO: run each finally block where the body leaves its try.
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
            state = 3;
            return true;
        case 3: state = -1; return false;
        default: return false;
        }
    }

    void Dispose() override {
        // TODO: run those that are pending.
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
