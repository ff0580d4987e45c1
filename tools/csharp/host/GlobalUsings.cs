// The namespaces that nearly every file of the host uses.
global using System;
global using System.Collections.Generic;
global using System.Linq;
