// The namespaces that the stand-in uses throughout. A file names only what is special to it.
global using System;
global using System.Collections;
global using System.Collections.Generic;
global using System.Linq;
global using System.Reflection;
global using System.Runtime.CompilerServices;
global using StandIn;
global using UnityEngine;
global using Object = UnityEngine.Object;
