// Parents and children. A script that reaches for a relative expects one, so a missing child, or
// the stage object's parent, is made when it is first asked for, with a notice. But once a script
// has destroyed a child or moved it away, it stays gone.
using System;
using System.Collections;
using StandIn;

namespace UnityEngine;

public partial class Transform : IEnumerable
{
    const int MostMadeChildren = 1000;

    /// <summary>The stage is taken to have had a parent, even if no script has asked for it.</summary>
    internal bool HasChangedParent => Parent?.Placement != Placement.GivenParent
        || (gameObject.IsStage && Placement.IsParentSettled && Parent is null);

    /// <summary>For --set. Once these are given, no further child is made up.</summary>
    internal Transform[] GivenChildren
    {
        get => [.. Children];
        set
        {
            foreach (Transform child in value)
            {
                child.SetParent(this, worldPositionStays: false);
                child.Placement.GivenParent = Placement;
            }
            Placement.AreChildrenKnown = true;
        }
    }

    /// <summary>This one, or the RectTransform that has taken its place.</summary>
    Transform Current => gameObject.transform;

    public Transform? parent
    {
        get
        {
            if (Alive(Placement.IsParentSettled) || !gameObject.IsStage) return Parent;
            Journal.Notice($"transform.parent is an object that was made for it");
            SetParent(GameObject.FindOrMake("parent").transform);
            Placement.GivenParent = Parent?.Placement;
            return Parent;
        }
        set => SetParent(value);
    }

    public Transform root => Alive(Parent)?.root ?? this;

    public int childCount
    {
        get
        {
            if (Alive(Children).Count > 0 || Placement.AreChildrenKnown) return Children.Count;
            Journal.Suspect($"{gameObject.LogName} has no children here, though in Unity it may{SettingPaths.Advice(this, "children", "3")}");
            return 0;
        }
    }

    public void SetParent(Transform? parent) => SetParent(parent, worldPositionStays: true);

    public void SetParent(Transform? parent, bool worldPositionStays)
    {
        RequireAlive();
        using Meter.Scope bookkeeping = Meter.Charge(Meter.Engine);
        parent = parent ? parent.Current : null;
        if (parent && parent.IsChildOf(this)) return;
        Moved().IsParentSettled = true;

        (Vector3 worldPosition, Quaternion worldRotation) = (position, rotation);
        (Vector3 worldScale, bool wasActive) = (lossyScale, gameObject.activeInHierarchy);
        if (Parent == parent) Parent?.Children.Remove(this);
        else LeaveParent();
        Placement.Parent = parent;
        Parent?.Children.Add(Current);
        if (worldPositionStays)
        {
            SetPositionAndRotation(worldPosition, worldRotation);
            localScale = Unscale(worldScale, InheritedScale);
        }
        if (gameObject.activeInHierarchy != wasActive) gameObject.RefreshHierarchy();
    }

    public bool IsChildOf(Transform parent) =>
        Equals(parent) || (Parent?.IsChildOf(parent) ?? false);

    public Transform GetChild(int index)
    {
        RequireAlive();
        int mostToMake = Placement.AreChildrenKnown ? 0 : MostMadeChildren;
        if (index < 0 || index >= Children.Count + mostToMake)
        {
            throw new ArgumentOutOfRangeException(null, $"There is no child {index}");
        }
        using Meter.Scope bookkeeping = Meter.Charge(Meter.Engine);
        while (Children.Count <= index) MakeChild($"child {Children.Count}");
        return Children[index];
    }

    /// <summary>A name with slashes is a path through the children's children.</summary>
    public Transform? Find(string n)
    {
        RequireAlive();
        using Meter.Scope bookkeeping = Meter.Charge(Meter.Engine);
        if (n.Split('/', 2) is [var first, var rest]) return Find(first)?.Find(rest);
        foreach (Transform child in Children)
        {
            if (child.name == n) return child;
        }
        return Placement.AreChildrenSaved || Placement.LostChildren?.Contains(n) == true ? null : MakeChild(n);
    }

    /// <summary>Find's name before Unity 2017.</summary>
    public Transform? FindChild(string n) => Find(n);

    public void DetachChildren()
    {
        while (Alive(Children).Count > 0) Children[0].SetParent(null);
    }

    public int GetSiblingIndex() => Alive(Parent)?.Children.IndexOf(this) ?? 0;

    public void SetSiblingIndex(int index)
    {
        LogCall($"{index}");
        MoveAmongSiblings(index);
    }

    public void SetAsFirstSibling()
    {
        LogCall();
        MoveAmongSiblings(0);
    }

    public void SetAsLastSibling()
    {
        LogCall();
        MoveAmongSiblings(int.MaxValue);
    }

    public IEnumerator GetEnumerator() => Alive(this).EachChild();

    internal void LeaveParent()
    {
        if (Parent is null) return;
        Parent.Children.Remove(this);
        (Parent.Placement.LostChildren ??= []).Add(name);
        Parent.Placement.AreChildrenKnown |= gameObject.IsDestroyed || Placement.GivenParent == Parent.Placement;
    }

    IEnumerator EachChild()
    {
        for (int i = 0; i < childCount; i++) yield return Children[i];
    }

    void MoveAmongSiblings(int index)
    {
        if (Parent?.Children is not { } siblings) return;
        siblings.Remove(this);
        siblings.Insert(Math.Clamp(index, 0, siblings.Count), Current);
    }

    Transform MakeChild(string name)
    {
        using Meter.Scope bookkeeping = Meter.Charge(Meter.Engine);
        Journal.Notice($"the child {name:q} of {gameObject.LogName} was made when asked for");
        Transform child = (World.TakeUnclaimed(name) ?? new GameObject(name) { IsGiven = true }).transform;
        child.SetParent(this, worldPositionStays: false);
        child.Placement.GivenParent = Placement;
        return child;
    }
}
