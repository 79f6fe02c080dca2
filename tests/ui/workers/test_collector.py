from ui.workers import collector


def test_a_full_collection_waits_for_a_lull_but_not_for_ever(qapp, monkeypatch):
    generations, timer = [], collector.Collector(qapp)
    monkeypatch.setattr(collector, "collect", generations.append)
    timer.stop()

    def full_collections(ticks, busy):
        generations.clear()
        for _tick in range(ticks):
            if busy:
                timer.note_work()
            timer._timer.timeout.emit()
        return generations.count(2)

    assert full_collections(200, busy=True) == 0
    assert full_collections(10, busy=False) == 1
    assert full_collections(10, busy=False) == 0
    assert full_collections(700, busy=True) == 1
    timer.note_garbage()
    assert full_collections(200, busy=True) == 1
