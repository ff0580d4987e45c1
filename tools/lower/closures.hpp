// Pass 2. A lambda may outlive the step that made it, so a variable that it captures cannot live on
// the stack. Each scope's captured variables move into an object, the closure, and the lambda
// becomes a method of that. Roslyn calls its class a display class.
//
//     float end = Time.time + 1;               var locals = new DisplayClass();
//     yield return new WaitUntil(              locals.end = Time.time + 1;
//         () => Time.time > end);              yield return new WaitUntil(locals.Lambda);
//
//                                              class DisplayClass {
//                                                  public float end;
//                                                  public bool Lambda() => Time.time > end;
//                                              }
#pragma once

#include "tools/lower/method.hpp"

namespace tracecmp::lower {

/// The method is desugared. Afterwards no function names another's variables. A lambda that
/// captures nothing stays as it was written.
Method convert_closures(Method method, Dialect dialect);

} // namespace tracecmp::lower
