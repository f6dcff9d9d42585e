import type { Phrases } from "../translator.ts";

export const MEMORY: Phrases = {
  Memory: "기억",
  "Search memory, or show where it is kept": "기억 검색 또는 저장 위치 보기",
  "Keep something in memory, word for word": "적은 그대로 기억에 저장",
  "Remove something from all of memory": "모든 기억에서 삭제",

  "Personal memory": "개인 기억",
  "Project memory": "프로젝트 기억",
  "Claude Code's memory": "Claude Code의 기억",
  "In a repository, personal memory is used only when you ask.": "저장소 안에서는 요청할 때만 개인 기억을 사용합니다.",
  "Edit the files as you like. /memory with a query searches them.":
    "파일은 자유롭게 고칠 수 있습니다. /memory 뒤에 검색어를 적으면 검색합니다.",
  "Nothing in memory matches.": "일치하는 기억이 없습니다.",
  "Found {#n} result(s)": "기억 {n}개 찾음",
  "Memory is off, by --no-memory, by -p without --memory, or by the setting memory.enabled.":
    "기억이 꺼져 있습니다. --no-memory, --memory 없는 -p, memory.enabled 설정을 확인하세요.",
  "Memory could not be searched: {cause}": "기억을 검색하지 못했습니다: {cause}",
  "{path} is too long to be given to the model whole. The rest is found by search.":
    "{path} 파일이 길어서 모델에 앞부분만 전달합니다. 나머지는 검색으로 찾습니다.",
  "it would bring personal memory into a repository": "개인 기억을 저장소 세션으로 가져옵니다",

  "Say what to keep, as in /remember I take my coffee black.":
    "기억할 내용을 적으세요. 예: /remember 커피는 블랙으로 마신다.",
  "That is over {#n} characters. Save it as a file in memory's notes folder.":
    "{n}자를 넘습니다. 기억의 notes 폴더에 파일로 저장하세요.",
  "Remembered in {path}.": "{path} 파일에 기억했습니다.",
  "That is in {path} already.": "이미 {path} 파일에 있습니다.",
  "The profile is full, so this is recalled only when it is relevant.":
    "프로필이 가득 차서, 이 내용은 관련 있을 때만 불러옵니다.",
  "It seems to hold a secret, and memory is sent to the model. /forget removes it.":
    "비밀 정보가 있는 것 같습니다. 기억은 모델에 전송됩니다. 지우려면 /forget 명령을 쓰세요.",

  "Say what to forget, as in /forget my old address.": "잊을 내용을 적으세요. 예: /forget 예전 주소",
  "Forget {#n} item(s) for good?": "항목 {n}개를 완전히 잊을까요?",
  "Forget them": "잊기",
  "Keep them": "그대로 두기",
  "Delete them": "삭제",
  "Nothing was forgotten.": "아무것도 지우지 않았습니다.",
  "Forgot {#n} item(s).": "항목 {n}개를 잊었습니다.",
  "Nothing in memory holds that.": "그 내용이 담긴 기억이 없습니다.",
  "It is still in {#n} session(s). Delete for good?": "세션 {n}개에 아직 남아 있습니다. 완전히 삭제할까요?",
  "It is still in {#n} session(s)": "세션 {n}개에 아직 남아 있음",
  "this session": "이 세션",
  "Add --sessions to delete them too.": "세션도 삭제하려면 --sessions 옵션을 붙이세요.",
  "Deleted {#n} session(s).": "세션 {n}개를 삭제했습니다.",
  "Kept {#n} session(s) that can still show it.": "그 내용이 남아 있는 세션 {n}개를 그대로 두었습니다.",
  "These files hold it too, and haru does not change them": "다음 파일에도 남아 있지만 haru가 고치지 않습니다",
  "It may be left where these steps failed": "다음 단계가 실패하여 남아 있을 수 있습니다",
};
