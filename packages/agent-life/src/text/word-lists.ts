function setOf(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

/** Grammar, greetings and the wording of a request: they say nothing of what a text is about. Korean is by stem. */
export const STOP_WORDS = setOf(`
  a an the and or but nor so yet if then else than as of at by for from in into on onto to with without about over under
  up down out off through during before after between against among around since until while because though although
  i me my mine myself we us our ours you your yours yourself he him his himself she her hers herself it its itself they
  them their theirs this that these those there here who whom whose what which when where why how whether
  am is are was were be been being do does did done doing have has had having will would shall should can could might
  must cannot not no yes s t d m ll re ve don doesn didn isn aren wasn weren hasn haven hadn wouldn shouldn couldn
  all any some each every both either neither other another such same own more most much many very too also just only
  even still again ever really quite something anything everything nothing someone anyone let lets
  hi hello hey bye goodbye thanks thank please ok okay sure yeah yep sorry tell remind remember know
  나 내 내가 나도 나의 저 제 제가 저도 저의 너 네 네가 우리 저희 당신 이 그 이거 그거 저거 이것 그것 저것 이건 그건 이게 그게 이걸 그걸
  여기 거기 저기 이런 그런 저런 이렇 그렇 뭐 뭘 뭔 뭔가 뭐라 뭐였더라 무엇 무슨 어느 어떤 어떻 어떡 어때 어땠 어디 어딨 언제 누구 누가 왜 몇 며칠 얼마 얼마나
  것 거 건 게 걸 수 때 등 중 좀 잘 더 또 다 안 못 꼭 참 한 및 그리고 그리 그래 그래서 그런데 근데 그럼 하지만 아니 혹시 제발 그냥 정말 진짜 너무 아주 많이 다시 이제
  은 는 가 을 를 에 에서 의 도 로 으로 와 과 랑 이랑 에게 한테 까지 부터 요 야 이야 예요 이에요 입니다 인가요 습니다 합니다 했습니다 됩니다 였어 였지
  하 해 했 할 함 해야 하는 있 없 되 돼 됐 될 된 같 싶 줘 줄래 주세요 봐 해줘 해봐 할까 될까 대해 대한 위해 위한 관련 알려 말해 기억 기억나 부탁
  안녕 안녕하세요 반가워 반갑 고마워 고맙 감사 미안 죄송 수고 응 예
  私 僕 俺 自分 わたし ぼく あなた これ それ あれ この その あの ここ そこ どこ どれ どの どう どんな なに なん 何 誰 だれ いつ なぜ いくら いくつ 何時
  だった だっけ たっけ っけ する した して しない され れる られる いる いた ある あり あっ あった ない なかっ なる なり なっ
  から まで より ので のに けど でも には では とは って ても たら なら ながら について として ため こと もの よう たい てい てる ている てく くれ くれる ほしい
  いい でき できる そして しかし また もう まだ とても ちょっと もっと かな かも だけ など ほど しよう
  こんにちは こんばんは おはよう おやすみ おやすみなさい ありがとう すみません さようなら よろしく はい いいえ 教え 教える 願い お願い 覚え
`);

/** Words of so many uses that sharing one says little. A small store cannot tell which they are by counting. */
export const COMMON_WORDS = setOf(`
  time day week month year today tomorrow yesterday tonight morning afternoon evening night now next last first second
  hour minute ago soon later early late always never often usually may one two three four five ten
  good great nice well best better bad new old big small little long short high low right wrong fine cool lot few
  thing way kind type part place people name number point case end side back line list set item idea plan problem
  get give go come make take put keep use try need want like love look see find show say ask call help think feel mean
  work run start stop open close add remove delete change move turn write read check fix build create update continue
  explain suggest recommend send test file code error function class table page note version memory profile
  오늘 내일 어제 지금 아침 점심 저녁 밤 오전 오후 이번 다음 지난 요즘 시간 시 분 일 주 월 달 년 날 번 개 하루 하나 두 세 전 후 뒤 때문
  사람 이름 생각 문제 방법 내용 정도 경우 부분 좋 좋아 많 새 새로 새로운 보 보여 먹 오 갈 가야 사 쓰 써 만들 만드 찾 찾아 넣 바꿔 고쳐 받 받아 보내
  필요 사용 시작 확인 추가 삭제 수정 변경 작성 설명 정리 추천 실행 계속 진행 파일 코드 함수 오류 에러 테스트 목록
  今日 明日 昨日 今 朝 昼 夜 今週 来週 先週 今度 最近 次 前 後 時間 時 分 日 週 月 年 回 人 方 中 上 下 名前 問題 方法 内容 場合
  行 来 見 言 思 使 作 書 読 食 飲 買 出 入 直 良 新 好 大 小 必要 確認 追加 削除 修正 変更 作成 説明 実行 おすすめ ファイル コード 関数 エラー テスト リスト
`);

/** Forms that no stemmer joins. Those that are also another common word, such as "left" and "saw", are not here. */
export const IRREGULAR_FORMS: readonly string[][] = `
  go went gone, buy bought, bring brought, think thought, teach taught, catch caught, eat ate eaten, drink drank drunk,
  take took taken, give gave given, get got gotten, make made, meet met, pay paid, say said, sell sold, send sent,
  spend spent, speak spoke spoken, write wrote written, drive drove driven, ride rode ridden, fly flew flown, run ran,
  swim swam, sing sang sung, begin began begun, come came, become became, choose chose chosen, break broke broken,
  wear wore worn, win won, lose lost, find found, feel felt, keep kept, sleep slept, build built, hold held,
  hear heard, grow grew grown, draw drew drawn, throw threw thrown, forget forgot forgotten, wake woke, lend lent,
  see seen, child children, person people, man men, woman women, foot feet, tooth teeth, mouse mice, wife wives
`
  .split(",")
  .map((forms) => forms.trim().split(" "));
