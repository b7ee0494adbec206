using System.Collections.Generic;
namespace System.Security.Claims;

class ClaimsPrincipal { IEnumerable<Claim> Claims; Claim FindFirst(object type); }
class Claim { string Type, Value; }
