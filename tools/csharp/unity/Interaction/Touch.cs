// There is no touch screen. These are here so that code which asks for touches compiles.
namespace UnityEngine;

public enum TouchPhase { Began, Moved, Stationary, Ended, Canceled }

public record struct Touch(int fingerId, Vector2 position, Vector2 deltaPosition, TouchPhase phase);
