"""Function words of each language."""

from functools import cache

import stopwordsiso

from clustering.text.scripts import normalise
from clustering.text.spelling import OPTIONAL_MARKS

# The usual English lists hold "information", "computer" and "value", which ruins labels.
ENGLISH = """
a about above according across after again against ago all almost along already also although always am
among an and another any anyone anything are aren't around as at away be became because become becomes
been before behind being below between beyond both but by can can't cannot could couldn't did didn't do
does doesn't doing don't done down during e.g each either else etc even ever every everyone everything few
for from further get gets getting got had hadn't has hasn't have haven't having he her here hers herself
him himself his how however i i.e if in include included includes including instead into is isn't it its
itself just least less let many may me might more most much must my myself near neither never no nor not
nothing now of off often on once one only onto or other others our ours ourselves out over own per perhaps
please quite rather really said same say says several shall she should shouldn't since so some someone
something sometimes still such than that the their theirs them themselves then there therefore these they
this those though through throughout thus to too toward towards two under unless until up upon us use used
uses using usually versus very via vs was wasn't we well were weren't what whatever when whenever where
whereas whether which while who whom whose why will with within without won't would wouldn't yes yet you
your yours yourself
"""

# Where stopwordsiso has no list or too short a one.
ADDED = {
    "ar": "الآن الكثير الرغم رغم أيضا لذا",
    "de": "obwohl zufolge innerhalb außerhalb laut",
    "am": "እና ነው ላይ ውስጥ ወደ ግን ይህ ያ ነበር ጋር እንደ ናቸው ወይም ደግሞ ሁሉ በጣም አንድ",
    "bo": "གི ཀྱི གྱི ཡི གིས ཀྱིས གྱིས ལ ན ནས ལས དང ནི དུ ཏུ སུ ཡིན རེད ཡོད འདུག འདི དེ ཀྱང ཡང པ བ",
    "cy": "a ac yn y yr i o ar am mae yw ei eu ond neu gyda wedi bod oedd fel gan hyn hwn hefyd sydd roedd",
    "et": "aga ehk ja ka kas kes kui kuid mis ning nii oli oma on selle seda see või üle ole ei mida kus",
    "hy": "և է են որ այս այդ իր մեջ համար հետ նաև կամ մի էր ու թե",
    "is": "og að í á er sem til um við með af en var það ekki fyrir hann hún þar frá eru hefur eða þegar",
    "ka": "და არის რომ ეს ის თუ არ კი მისი იყო როგორც მაგრამ ან რომელიც ამ იმ შემდეგ უნდა მიერ ასევე",
    "km": "និង ជា នៃ នៅ ក្នុង របស់ ដែល បាន មាន នេះ នោះ ទៅ ពី ដោយ សម្រាប់ ថា មិន នឹង គឺ ក៏ ឬ លើ ការ ឲ្យ ឱ្យ មួយ",
    "kn": "ಮತ್ತು ಈ ಆ ಒಂದು ಇದು ಅದು ಎಂದು ಅಥವಾ ಹಾಗೂ ಇದೆ ಅವರು ಆದರೆ ಮೇಲೆ ಬಗ್ಗೆ ಇಲ್ಲ ಎಂಬ",
    "ko": "라고 이라고 매우 씨 인해 아니라 않고 않은 따라 그리고 오늘 "
    "수 있 없 않 있다 있는 있습니다 있으며 있고 있었다 있을 없다 없는 없습니다 않는 않은 않습니다 "
    "하는 한 할 합니다 한다 했다 했습니다 되는 된 될 된다 됩니다 대한 대해 위한 위해 통해 같은 많은 "
    "모든 가장 더 중 때문 경우 그녀",
    "lo": "ແລະ ຂອງ ໃນ ທີ່ ເປັນ ມີ ໄດ້ ຈະ ໃຫ້ ກັບ ວ່າ ບໍ່ ນີ້ ນັ້ນ ຈາກ ແມ່ນ ໄປ ມາ ຢູ່ ແຕ່ ຫຼື ການ ຄວາມ ໂດຍ ເພື່ອ ກໍ",
    "mk": "и во на се од за со да е не што кој која кои како но или ќе го ја ги беше се тоа ова по до",
    "ml": "ഒരു ഈ ആ ഇത് അത് എന്ന എന്ന് ആണ് ഉണ്ട് എന്നാൽ അല്ലെങ്കിൽ മറ്റ് കൂടി നിന്ന് വേണ്ടി ഇല്ല",
    "ms": "kerana bahawa iaitu daripada sahaja manakala boleh sebarang tiada semasa menerusi selepas",
    "my": "သည် ၏ ကို မှာ တွင် နှင့် များ သော ရှိ ဖြစ် ဖြစ်သည် က မှ သို့ ပြီး ခဲ့ တဲ့ တယ် ပါ နဲ့ တွေ ရဲ့ လည်း အတွက် မည် ရန် နေ",
    "ne": "र छ छन् हो पनि यो त्यो को का की मा ले लाई बाट एक गर्न गरेको भएको थियो लागि तथा भने हुन्छ रहेको",
    "or": "ଏବଂ ଓ ଏହି ଏକ ସେ ଏହା ପାଇଁ ମଧ୍ୟ କିନ୍ତୁ ବା ଯେ ଅଛି ଥିଲା ସହ",
    "pa": "ਅਤੇ ਦਾ ਦੀ ਦੇ ਹੈ ਹਨ ਵਿੱਚ ਵਿਚ ਨੂੰ ਨੇ ਤੋਂ ਇਹ ਉਹ ਇੱਕ ਨਾਲ ਲਈ ਸੀ ਵੀ ਕਿ ਤੇ ਨਹੀਂ ਇਸ",
    "pl": "poprzez wobec wokół wzdłuż spośród pomiędzy oprócz zamiast dzięki przeciw wewnątrz sprzed spod",
    "si": "සහ හා මෙම මේ ඒ එම ද ය වන ඇති සඳහා ලෙස විසින් හෝ නමුත් බව අතර ඇත වේ",
    "sq": "dhe në të një për me nga që është janë së i e u ka nuk më si por ose ky kjo edhe ishte do",
    "sr": "и у је се на да су за од са из не који која које као али што по до био била или ће овај због",
    "ta": "ஒரு மற்றும் இது அது இந்த அந்த என்று என்ற என உள்ள மேலும் அல்லது ஆகும் போது வேண்டும் மிகவும்",
    "te": "మరియు ఈ ఆ ఒక ఇది అది అని లేదా కూడా కానీ లో కోసం ఉంది వారు నుండి యొక్క చాలా",
    "th": "ภาย ภายใต้ ภายใน "
    "สามารถ คุณ พวก หรือไม่ เหล่า นั่น มัน อื่น อื่นๆ ๆ ใด เกี่ยวกับ มัก ควร กำลัง แม้ ทั้งหมด แก่ สู่ บน ยิ่ง ค่ะ ครับ",
    "uk": "і у в на не за по із зі від для що це як а або при ще вже його є які яка яке цього цієї також між "
    "після",
    "ur": "کا کی کے کو میں سے پر نے اور ہے ہیں تھا تھی تھے یہ وہ اس ان ایک بھی کہ نہیں لیے ساتھ کیا گیا جو",
    "yi": "דער די דאָס און איז אין פֿון פון מיט אויף צו ניט נישט אַ אַן ער זי עס זיך האָט פֿאַר וואָס",
}
# Serbian in Latin letters shares its function words with Croatian. The Malay list is one of frequent nouns.
BORROWED = {"sr": "hr", "ms": "id"}
# Nouns that the lists hold for being frequent, and that can name a subject.
SUBJECTS = {
    "de": "mensch menschen ordnung recht",
    "es": "empleo estado estados poder trabajo",
    "it": "città consiglio governo lavoro ministro mondo paese stato vita",
    "pt": "estado poder sistema trabalho",
    "ru": "вода война голова голос город дверь деньги дом дорога друг жена женщина жизнь земля книга комната "
    "мать машина мир москва народ отец работа ребенок россия русский свет советский стол страна утро",
}

# English is quoted in every language, and these mean nothing else in any.
UNIVERSAL = frozenset(["the", "of", "and", "for", "with", "www", "&"])

# They tie a noun to the next one, as in "evidence-based nursing", and say nothing themselves.
LINKING_WORDS = frozenset(
    "associated based centered centred dependent derived driven enabled focused induced mediated oriented "
    "related".split()
)


@cache
def stop_words(language: str) -> frozenset[str]:
    if language == "en":
        return frozenset(ENGLISH.split())
    listed = stopwordsiso.stopwords(BORROWED.get(language, language))
    if language == "pl":  # It is often typed without its special letters.
        listed |= {word.translate(str.maketrans("ąćęłńóśźż", "acelnoszz")) for word in listed}
    words = OPTIONAL_MARKS.sub("", normalise("\n".join([*listed, *ADDED.get(language, "").split()])))
    return frozenset(words.splitlines()) - set(SUBJECTS.get(language, "").split())
