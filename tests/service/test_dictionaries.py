from analytics.lastword import look_up


def test_a_list_of_ones_own_is_offered_and_found_by_its_records(spanish_service, spanish_list):
    service = spanish_service
    listed = service.get("dictionaries")
    assert listed["default"] == "mío.txt" and "Ñ" in listed["dictionaries"][-1]["alphabet"]
    assert service.post("word", words=["tyre", "staf"]) == look_up("tyre staf").to_json()
    assert service.post("word", words=["niño"], dictionary="mío.txt")["words"][0]["counts"]
    game = service.post("play/lastword", dictionary="mío.txt", start="AOXXXXXXX", engine="none")
    assert service.post("play/lastword", record=game["record"], move="ñ@c4")["scores"] == [3, 0]
    assert "mío.txt" in service.refusal("word", words=["a"], dictionary=str(spanish_list))
