// UI controls. Nobody clicks them, but a script can set them, and each change is logged. Unity
// fades a control to its new look with a coroutine, which allocates.
using StandIn;
using UnityEngine.Events;

namespace UnityEngine.UI;

public class Selectable : Behaviour
{
    public bool interactable
    {
        get => Alive(field);
        set
        {
            if (value != field) Garbage.Note("Selectable.interactable");
            field = Logged(value);
        }
    } = true;

    public Image image => GetComponent<Image>();
    public Graphic targetGraphic => image;

    public void Select()
    {
        Garbage.Note("Selectable.Select");
        LogCall();
    }
}

public class Button : Selectable
{
    public UnityEvent onClick { get => Alive(field); } =
        new() { Name = "onClick" };
}

public class Toggle : Selectable
{
    bool state;

    public UnityEvent<bool> onValueChanged { get => Alive(field); } =
        new() { Name = "onValueChanged" };

    public bool isOn
    {
        get => Alive(state);
        set
        {
            bool before = state;
            SetIsOnWithoutNotify(value);
            if (state != before) onValueChanged.Notify(state);
        }
    }

    public void SetIsOnWithoutNotify(bool value)
    {
        if (value != state) Garbage.Note("Toggle.isOn");
        state = Logged(value, nameof(isOn));
    }
}

public class Slider : Selectable
{
    float position;

    public bool wholeNumbers { get => Alive(field); set => field = Logged(value); }
    public float minValue { get => Alive(field); set => field = Logged(value); }
    public float maxValue { get => Alive(field); set => field = Logged(value); } = 1f;
    public UnityEvent<float> onValueChanged { get => Alive(field); } =
        new() { Name = "onValueChanged" };

    public float value
    {
        get => Alive(position);
        set
        {
            float before = position;
            SetValueWithoutNotify(value);
            if (position != before) onValueChanged.Notify(position);
        }
    }

    public RectTransform fillRect => transform.Find("Fill")?.GetComponent<RectTransform>()!;

    public float normalizedValue
    {
        get => Mathf.InverseLerp(minValue, maxValue, value);
        set => this.value = Mathf.Lerp(minValue, maxValue, value);
    }

    public void SetValueWithoutNotify(float input)
    {
        float clamped = Mathf.Clamp(input, minValue, maxValue);
        position = Logged(wholeNumbers ? Mathf.Round(clamped) : clamped, nameof(value));
    }
}

public class Scrollbar : Selectable
{
    public float value { get => Alive(field); set => field = Logged(value); }
    public float size { get => Alive(field); set => field = Logged(value); }
}

public class InputField : Selectable
{
    public string text { get => Alive(field) ?? UnsetText(); set => field = ShowText(value); }
}

public class ScrollRect : Behaviour
{
    public float horizontalNormalizedPosition { get => Alive(field); set => field = Logged(value); }
    public float verticalNormalizedPosition { get => Alive(field); set => field = Logged(value); }
}
