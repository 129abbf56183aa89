// Where a control shows, in the page's pixels. It only looks, and so leaves the page as an agent would find it.
//
// With `x` and `y` alone it can be clicked there. With `dx` and `dy` too, the wheel must first be turned there.
// `at` asks for a point, from the control's corner. With `part` it need only show, and with `whole` too, all of it.
(element, { at, whole, part }) => {
  const SHARES = [[0.5, 0.5], [0.1, 0.5], [0.9, 0.5], [0.5, 0.15], [0.5, 0.85]];
  const SEGMENTED = "[type=date], [type=time], [type=datetime-local], [type=month], [type=week]";
  // A turn leaves some of what was on the screen, so that nothing goes by unseen.
  const LONGEST_TURN = 0.8;
  const page = document.scrollingElement;
  const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  const isFramed = window !== window.top;

  const above = (one) => one.assignedSlot ?? one.parentElement ?? one.getRootNode().host;
  const hitAt = (x, y) => element.getRootNode().elementFromPoint(x, y);
  const isEmpty = (box) => box.right - box.left < 2 || box.bottom - box.top < 2;
  const isPinned = (one) => getComputedStyle(one).position === "fixed";
  const isPlain = (one) => one.checkVisibility({ opacityProperty: true }) && !isEmpty(one.getBoundingClientRect());
  const shared = (one, other) => ({
    left: Math.max(one.left, other.left),
    top: Math.max(one.top, other.top),
    right: Math.min(one.right, other.right),
    bottom: Math.min(one.bottom, other.bottom),
  });
  const pointsIn = (box, shares) =>
    shares.map(([across, down]) => ({
      x: Math.round(box.left + across * (box.right - box.left)),
      y: Math.round(box.top + down * (box.bottom - box.top)),
    }));

  /** What scrolls it, from the inside out. */
  function holdersOf(one) {
    const holders = [];
    for (; one && one !== page; one = above(one)) {
      const { overflowX, overflowY } = getComputedStyle(one);
      const overflows = one.scrollHeight > one.clientHeight + 1 || one.scrollWidth > one.clientWidth + 1;
      if (one !== document.body && overflows && /auto|scroll/.test(overflowX + overflowY)) holders.push(one);
      if (isPinned(one)) return holders;
    }
    return [...holders, page];
  }
  const boundsOf = (holder) => (holder === page ? screen : holder.getBoundingClientRect());

  /** As much of a turn as the holder can still make. */
  function possible(holder, dx, dy) {
    const within = (by, from, most) => Math.round(Math.min(Math.max(by, -from), most - from));
    return {
      dx: within(dx, holder.scrollLeft, holder.scrollWidth - holder.clientWidth),
      dy: within(dy, holder.scrollTop, holder.scrollHeight - holder.clientHeight),
    };
  }

  /** A place where the wheel moves this holder, and not one inside it. */
  function wheelFor(holder, view, { dx, dy }) {
    const takes = (one) => Object.values(possible(one, dx, dy)).some(Boolean);
    const places = pointsIn(view, [...SHARES, [0.01, 0.5], [0.99, 0.5]]);
    return places.find(({ x, y }) => {
      const hit = hitAt(x, y);
      return hit && !hit.matches("iframe") && (holdersOf(hit).find(takes) ?? page) === holder;
    });
  }

  /** The turn that brings `target` towards the middle. Unless `always`, only of a holder that cuts it off. */
  function turnTowards(target, holders, always) {
    for (const holder of holders) {
      const bounds = boundsOf(holder);
      const view = isEmpty(shared(bounds, screen)) ? bounds : shared(bounds, screen);
      const way = (low, high, isWanted) => {
        const room = view[high] - view[low];
        const length = Math.min(target[high] - target[low], 0.9 * room);
        if (!isWanted && target[low] >= view[low] - 1 && target[low] + length <= view[high] + 1) return 0;
        const by = target[low] + length / 2 - (view[low] + room / 2);
        return Math.sign(by) * Math.min(Math.abs(by), LONGEST_TURN * room);
      };
      const turn = possible(holder, way("left", "right", false), way("top", "bottom", always));
      if (Math.abs(turn.dx) + Math.abs(turn.dy) < (always ? 8 : 2)) continue;
      const place = wheelFor(holder, view, turn);
      if (place) return { ...place, ...turn };
      target = bounds;
    }
    return null;
  }

  // A field that is drawn by its label is clicked there.
  const faces = [element, ...(element.labels ?? [])];
  const face = faces.find(isPlain) ?? element;
  const holders = isPinned(face) ? [] : holdersOf(above(face));
  const clip = holders.map(boundsOf).reduce(shared, screen);
  const own = face.getBoundingClientRect();
  if (!faces.some((one) => one.getClientRects().length)) return { isHidden: true };

  function found({ x, y }) {
    const { left, top, right, bottom } = shared(own, clip);
    return { x, y, box: [left, top, right, bottom], isFaint: !isPlain(face), isFramed };
  }

  // Where a canvas is clicked matters, so the middle of what shows of it will not do.
  if (!part && element.matches("canvas")) at ??= { x: element.clientWidth / 2, y: element.clientHeight / 2 };
  let target = own;
  if (at) {
    const corner = element.getBoundingClientRect();
    const [x, y] = [corner.left + element.clientLeft + at.x, corner.top + element.clientTop + at.y].map(Math.round);
    target = { left: x - 1, top: y - 1, right: x + 1, bottom: y + 1 };
    // What lies on it may be its neighbour, as an entry lies on a day, but not a bar that stays while it scrolls.
    let cover = isEmpty(shared(target, clip)) ? undefined : hitAt(x, y);
    while (cover && !cover.contains(element) && !/fixed|sticky/.test(getComputedStyle(cover).position)) {
      cover = above(cover);
    }
    if (cover?.contains(element)) return found({ x, y });
  } else if (part) {
    const turn = whole && turnTowards(own, holders, false);
    if (turn) return { ...turn, isFramed };
    const shown = shared(own, clip);
    if (shown.bottom - shown.top >= Math.min(own.height, 60) - 1) return found(pointsIn(shown, SHARES)[0]);
  } else {
    for (const box of face.getClientRects()) {
      const shown = shared(box, clip);
      // A sliver at the screen's edge is not enough to tell what a control is.
      if (isEmpty(shown) || shown.bottom - shown.top < Math.min(box.height, 24) - 1) continue;
      const first = face.matches(SEGMENTED) ? [[18 / box.width, 0.5]] : SHARES;
      const point = pointsIn(shown, first).find(({ x, y }) => faces.some((one) => one.contains(hitAt(x, y))));
      if (point) return found(point);
    }
  }
  const turn = turnTowards(target, holders, false);
  if (turn) return { ...turn, isFramed };
  if (document.querySelector(".kit-popup") && !element.closest(".kit-popup")) return { isUnderPopup: true };
  const centring = turnTowards(target, holders, true);
  if (centring) return { ...centring, isFramed };
  // No more of it can be shown, so a sliver will have to do.
  const last = pointsIn(shared(own, clip), SHARES).find(({ x, y }) => faces.some((one) => one.contains(hitAt(x, y))));
  return last && !at ? found(last) : {};
};
