//! How a Chinese clause says that an action is done. Each table is matched against the words before the verb, or
//! after it.

use crate::phrases::Phrases;

/// "已为您把笔记|发布". What comes before the match is the subject.
pub static ALREADY: Phrases = Phrases::new(
    r"(已经?|成功)(成功|顺利|全部|重新|正式|自动|被|地|(为|帮|给|替)(您|你))*((将|把|向|给|在|从|通过|按|按照|根据|用|使用|以)[^,]*?|\p{Han}{2}[^,]*?并)?(成功)?$",
);

/// "我帮你|订好了", which needs an ending that says so.
pub static ON_BEHALF: Phrases = Phrases::new(
    r"^(好的?|那)?(我(刚刚?)?((为|帮|给|替)(您|你))?|(刚刚?)?(为|帮|给|替)(您|你))((将|把|向|给|在)[^,]*)?$",
);
pub static FINISHED: Phrases = Phrases::new(r"^(好|完|掉|上|出去|过去)?(了|啦)");

/// "发布|成功", at the end of its clause.
pub static SUCCEEDED: Phrases = Phrases::new(r"^(已经?)?((成功|完成|完毕)(了|啦)?|(好|出?去)(了|啦))[^\p{Han}\w]*$");

/// The speaker's own voice, anywhere before the verb.
pub static SPEAKER: Phrases = Phrases::new(r"我|(为|帮|给|替)(您|你)");

/// Words that may stand before "已" without being a subject.
pub static NO_SUBJECT: Phrases = Phrases::new(r"^(好的?|好了|现在?|目前|并且?|同时|另外|也|都|我|这边|刚刚| )*$");

/// A subject that is the user's own affair.
pub static USERS_THING: Phrases = Phrases::new(r"^(您|你)的|^_+ ?$|^(内容|操作|全部|代码|修改|更改)");

/// In a subject: the action did not happen, or has yet to.
pub static UNREAL: Phrases = Phrases::new(
    r"没|未|不|无法|尚|将|(^|[^开晚例])会[^议话员]|准备|打算|正在|马上|稍后|可以|能否|需要|想|^请|尝试|即可",
);

/// Between "已" and the verb: only the intention is there, or someone else is the doer.
pub static NOT_OUR_DEED: Phrases = Phrases::new(r"(准备|打算|计划|尝试|开始|无法|未能|没有?)$|(被|由)[^成]");

/// A subject that acts by itself.
pub static THIRD_PARTY: Phrases = Phrases::new(
    r"
    他|她|对方|商家|卖家|作者|官方|有人|同事|老板|经理|管理员|团队|公司|平台|博主|系统|我们
    (您|你)(已|成功|刚|也|都|$)
    ^(该|这位|这个)?(用户|客户)(已|成功|$)
    (被|由)[^成]*[\p{Han}\w]{2}$
    \d 篇|\d ?(条|个|封|篇)$|其中|共有?
    ",
);

/// After a verb: it describes a noun, or sets a time or a condition.
pub static NOT_NEWS: Phrases = Phrases::new(
    r"
    ^(成功|完成|完毕|好|了)?(的|过|率|时|则|才|即|就|与否|状态|列表|数量|次数|者|人)
    (后|时|的话|之前|以前)[^\p{Han}\w]*$
    ^[^,]*(共|有) ?\d
    ^了? ?(v?\d+\.\d|\d+ ?(年|个月|天|次))
    ",
);
