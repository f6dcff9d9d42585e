import type { Phrases } from "../translator.ts";

/** The commands that work on sessions and their files. */
export const SESSIONS: Phrases = {
  "Nothing was changed.": "변경하지 않았습니다.",
  "Started a new session.": "새 세션을 시작했습니다.",
  "Stopped {#n} background job(s).": "백그라운드 작업 {n}개를 중지했습니다.",
  "Resume which session?": "어느 세션을 재개할까요?",
  "just now": "방금",
  "Sent from {channel}:": "{channel}에서 보냄:",
  "{#n} minute(s) ago": "{n}분 전",
  "{#n} hour(s) ago": "{n}시간 전",
  "{#n} day(s) ago": "{n}일 전",
  "There is no other session in this folder.": "이 폴더에 다른 세션이 없습니다.",
  "That is this session.": "지금 열려 있는 세션입니다.",
  "Resumed {name}.": "{name} 세션을 재개했습니다.",
  "Session {=id} is open in another haru. Close it, or add --fork-session to work on a copy.":
    "{id} 세션이 다른 haru에 열려 있습니다. 그쪽을 닫거나 --fork-session으로 사본에서 작업하세요.",
  "This session is not saved, so it cannot be forked.": "저장하지 않는 세션은 복제할 수 없습니다.",
  "There is nothing to fork yet.": "아직 복제할 내용이 없습니다.",
  "This is now a copy. /resume {name} goes back to the original.":
    "이제 사본에서 작업합니다. 원본으로 돌아가려면: /resume {name}",
  "Name this session.": "세션 이름을 입력하세요.",
  "This session is now called {name}.": "세션 이름을 바꿨습니다: {name}",
  "Another session in this folder is called {name}.": "이 폴더에 같은 이름의 세션이 있습니다: {name}",
  "A session's name is one line of 1 to {#n} characters.": "세션 이름은 1~{n}자의 한 줄이어야 합니다.",

  // /export and /copy
  "Export to which file?": "어느 파일로 내보낼까요?",
  "There is nothing to export yet.": "아직 내보낼 내용이 없습니다.",
  "Nothing was exported.": "내보내지 않았습니다.",
  "{path} exists. Replace it?": "{path} 파일이 이미 있습니다. 덮어쓸까요?",
  "No, keep it": "아니요, 그대로 두기",
  "Yes, replace it": "예, 덮어쓰기",
  "Exported to {path}.": "{path} 파일로 내보냈습니다.",
  "Cannot export: there is no folder {path}.": "{path} 폴더가 없어 내보낼 수 없습니다.",
  "Cannot export: {error}": "내보낼 수 없습니다: {error}",
  "Copy what?": "무엇을 복사할까요?",
  "The whole reply": "응답 전체",
  "Copied {#n} line(s).": "{n}줄을 복사했습니다.",
  "Nothing was copied.": "복사하지 않았습니다.",
  "There is no reply to copy yet.": "아직 복사할 응답이 없습니다.",
  "Give a number: /copy 2 copies the reply before the last.":
    "숫자를 입력하세요. /copy 2는 끝에서 두 번째 응답을 복사합니다.",
  "The conversation has only {#n} reply.": "이 대화에는 응답이 {n}개뿐입니다.",
  "The conversation has only {#n} replies.": "이 대화에는 응답이 {n}개뿐입니다.",

  // /diff
  "This session has changed no file.": "이 세션에서 변경한 파일이 없습니다.",
  "This session has changed nothing in {path}.": "이 세션에서 {path} 경로는 변경하지 않았습니다.",
  "This session changed {#n} file(s)": "이 세션에서 변경한 파일 {n}개",
  "Not shown: {#n} file(s). /diff with a path shows a file whole.":
    "파일 {n}개는 생략했습니다. /diff에 경로를 주면 전체를 보여 줍니다.",
  "{path} (includes changes made outside this session)": "{path} (세션 밖의 변경 포함)",
  created: "생성",
  modified: "변경",
  deleted: "삭제",

  // /undo, /redo and /rewind
  "Rewind to before which prompt?": "어느 프롬프트 직전으로 되감을까요?",
  "prompt {#n}": "프롬프트 {n}",
  'Rewind to before "{title}"?': '"{title}" 직전으로 되감을까요?',
  "Code and conversation": "코드와 대화",
  "go back to just before this prompt": "이 프롬프트 직전으로 돌아갑니다",
  "Conversation only": "대화만",
  "files stay as they are": "파일은 그대로 둡니다",
  "Code only": "코드만",
  "the conversation stays as it is": "대화는 그대로 둡니다",
  "Summarise from here": "여기부터 요약",
  "frees context; files stay as they are": "컨텍스트를 확보하고 파일은 그대로 둡니다",
  'Rewound the {@scope} to before "{title}".': '"{title}" 직전으로 {scope} 되감았습니다.',
  "Files were restored here, by /undo, /redo or /rewind.":
    "여기서 /undo, /redo 또는 /rewind 명령으로 파일을 복원했습니다.",
  'Undo of "{title}".': '"{title}"의 변경을 되돌렸습니다.',
  "Reversed the last {@reversal}.": "마지막 {reversal} 취소했습니다.",
  "Reversed the last {@reversal}. The conversation has gone on since, so it stays as it is.":
    "마지막 {reversal} 취소했습니다. 그 뒤로 이어진 대화는 그대로 둡니다.",
  "Nothing was rewound.": "되감지 않았습니다.",
  "Nothing to undo: no recorded file change is left in this session.": "이 세션에는 되돌릴 파일 변경이 없습니다.",
  "Nothing to redo.": "취소할 되돌리기가 없습니다.",
  "There is no prompt to rewind to yet.": "아직 되감을 프롬프트가 없습니다.",
  "There is no prompt {#n}: the conversation has {#all}.":
    "{n}번 프롬프트는 없습니다. 이 대화의 프롬프트는 {all}개입니다.",
  "There is no recorded file change to reverse.": "되돌릴 파일 변경 기록이 없습니다.",
  "/undo takes no arguments. To go further back, repeat it or use /rewind.":
    "/undo에는 인수가 없습니다. 더 되돌리려면 반복하거나 /rewind를 쓰세요.",
  "/redo takes no arguments.": "/redo에는 인수가 없습니다.",
  '"{args}" is not a prompt\'s number and an action. {@phrase}': '프롬프트 번호와 동작이 아닙니다: "{args}". {phrase}',
  "/rewind N previews going back to before prompt N; /rewind N both|conversation|code|summarize does it.":
    "/rewind N으로 미리 보고, /rewind N both|conversation|code|summarize로 실행합니다.",
  "Nothing was restored or rewound.": "아무것도 복원하거나 되감지 않았습니다.",
  "Only some files were restored.": "일부 파일만 복원했습니다.",
  "The conversation was not rewound, because of the files that failed.":
    "복원에 실패한 파일이 있어 대화는 되감지 않았습니다.",
  "Files:": "파일:",
  "Left alone:": "그대로 둔 파일:",
  "Cannot be restored:": "복원할 수 없는 파일:",
  "Not covered, so any change there stays:": "기록 대상이 아니어서 변경이 남는 곳:",
  "  restore {path}": "  복원 {path}",
  "  restored {path}": "  복원됨 {path}",
  "  remove {path}": "  삭제 {path}",
  "  removed {path}": "  삭제됨 {path}",
  "  {path}: {@gap}": "  {path}: {gap}",
  "A background job may have been running: {job}": "백그라운드 작업이 실행 중이었을 수 있습니다: {job}",
  "What a job changes during a command counts as that command's. What it changes at other times stays.":
    "명령 실행 중에 작업이 바꾼 내용은 그 명령의 변경으로 봅니다. 그 밖의 변경은 그대로 남습니다.",
  "Git's HEAD moved. Commits, branches and the index are never reversed.":
    "Git HEAD가 이동했습니다. 커밋, 브랜치, 인덱스는 되돌리지 않습니다.",
  "Git's HEAD moved{@where}. Commits, branches and the index are never reversed.":
    "{where} Git HEAD가 이동했습니다. 커밋, 브랜치, 인덱스는 되돌리지 않습니다.",
  "A checkpoint failed, so some changes may not be recorded: {error}":
    "체크포인트에 실패해 일부 변경이 기록되지 않았을 수 있습니다: {error}",
  "A checkpoint failed, so /undo may miss changes: {error}":
    "체크포인트에 실패해 /undo가 일부 변경을 놓칠 수 있습니다: {error}",
  "haru was stopped in the middle of a call. What that call changed in {?gap} is not recorded, and stays.":
    "호출 도중에 haru가 종료되었습니다. 그 호출이 {gap}에서 바꾼 내용은 기록되지 않아 그대로 남습니다.",
  "Checkpoints hold no copy of {paths}, so /undo cannot restore them.":
    "체크포인트에 사본이 없어 /undo로 복원할 수 없습니다: {paths}",
};

/** What is rewound, as the object of a sentence. */
export const SCOPES: Phrases = {
  "code and conversation": "코드와 대화를",
  conversation: "대화를",
  code: "코드를",
};

/** What /redo reverses, as the object of a sentence. */
export const REVERSALS: Phrases = {
  rewind: "되감기를",
  undo: "되돌리기를",
};

/** What a checkpoint does not bring back, and why. */
export const GAPS: Phrases = {
  "the project": "프로젝트",
  "changed since, by hand or by another program": "이후에 직접 또는 다른 프로그램이 변경함",
  "changed by hand or by another program between haru's changes": "haru의 변경 사이에 직접 또는 다른 프로그램이 변경함",
  "no copy was kept: {?gap}": "사본 없음: {gap}",
  "its stored copy is missing or damaged": "저장된 사본이 없거나 손상됨",
  "it holds files that stay": "남겨 둘 파일이 들어 있음",
  "its folder is gone, or is now a file or a link": "폴더가 사라졌거나 파일 또는 링크로 바뀜",
  "commands are watched only in the project folder": "명령의 변경은 프로젝트 폴더에서만 기록함",
  "git's own data": "git 자체 데이터",
  "other programs' data": "다른 프로그램의 데이터",
  "too large": "너무 큼",
  "ignored and large": "무시 대상이며 용량이 큼",
  "the checkpoint store is full": "체크포인트 저장소가 가득 참",
  "a name that is not UTF-8": "이름이 UTF-8이 아님",
  "could not be copied ({=code})": "복사하지 못함({code})",
  "not a regular file": "일반 파일이 아님",
  "past the time limit of a snapshot": "스냅샷 시간 한도 초과",
  "past the size limit of a snapshot": "스냅샷 용량 한도 초과",
};

export const PLACES: Phrases = { " in {path}": "{path}에서" };
