/**
 * Words that place a card written in Spanish, Portuguese, French, Italian, German, Russian, Chinese, Japanese or
 * Korean, by the domain's subject. Each matches the start of a word, or anywhere in a script that has no spaces.
 */
export const FOREIGN_SIGNALS: Record<string, string> = {
  'the weather': 'meteo météo pronóstico clima wetter погод 天气 天氣 天気 날씨',
  cooking: 'receta receita recette ricett kochen kochrezept рецепт 菜谱 食谱 レシピ 料理 요리 레시피',
  'the restaurant trade': 'restaurante ristorant speisekarte ресторан 餐厅 外卖 レストラン 맛집 식당',
  travel:
    'viaje vuelo viagem viagens voos voyage hôtel viaggi reise flüge путешеств авиабилет 旅行 旅游 机票 酒店 ホテル 여행 항공',
  'maps and navigation': 'fahrplan itinéraire маршрут 地图 导航 路线 乗換 経路 길찾기 지하철',
  'time management': 'calendario calendário calendrier kalender календар 日程 日历 カレンダー 일정',
  'currency exchange': 'divisa câmbio devises währung wechselkurs валют 汇率 為替 환율',
  mathematics: 'matemátic mathémat mathemat calculadora математ 数学 计算器 수학',
  'online payments': 'pago pagament paiement zahlung boleto cobrança платеж 支付 決済 결제',
  cars: 'coche vehículo veículo voiture fahrzeug автомобил 汽车 自動車 자동차',
  'digital images': 'imagen imagem immagin bilder изображен 图片 图像 画像 이미지',
  'online video': 'vídeo vidéo видео 视频 動画 영상',
  astrology: 'horóscopo oroscopo horoskop гороскоп 星座 八字 占い 운세 사주',
  sport: 'fútbol futebol calcio fußball футбол 足球 野球 축구',
  'energy and utilities': 'energía energia énergie strom электроэнерг 电力 電力 전력',
  'personal banking':
    'deuda dívida crédit kredit кредит 贷款 대출 bancari bancári bancaire girokonto préstamo банк 银行 銀行 은행',
  investing: 'bolsa acciones ações bourse aktien inversi investiment акци 股票 基金 a股 株価 投資 주식',
  cryptocurrency: 'cripto krypto крипто 加密货币 区块链 暗号資産 암호화폐',
  insurance: 'seguros póliza apólice sinistre versicherung assicura страхов 保险 保険 보험',
  bookkeeping:
    'factur fatur fattur contab comptab rechnung buchhalt steuer impuesto imposte imposto impôt tasse fiscal налог бухгалт 发票 报销 経費 請求書 세금',
  'the property market': 'inmobiliari imobiliári imóve immobili wohnung недвижим 房产 租房 不動産 부동산',
  'online retail':
    'belanja pesanan winkel tienda loja boutique negozio onlineshop pedido магазин 商品 购物 电商 쇼핑 상품',
  logistics: 'logístic logistique logistik envío colis spedizion sendung доставк 物流 快递 配送 배송 택배',
  'software development': 'código programación quellcode программир 代码 编程 コード 코드',
  'data analysis': 'datenanalyse datenbank 数据分析 数据库 データ分析 데이터',
  'IT support': 'soporte suporte kundenservice kundendienst поддержк 客服 工单 問い合わせ 고객',
  'health care': 'médic salud saúde santé arzt gesundheit patienten медицин врач 医疗 医院 症状 医療 병원 의료',
  education: 'estudiante alumno aluno élève étudiant schüler studier учеб 学生 课程 学習 학습',
  law: 'jurídic juridique abogado advogado avocat rechtlich mietrecht anwalt vertrag contrato contrat contratt юрид юрист договор 法律 合同 契約 법률',
  'human resources': 'currículo empleo vagas emploi recrutement bewerb lebenslauf ваканси резюме 招聘 简历 求人 채용',
  marketing: 'publicidad publicité werbung маркетинг 营销 小红书 広告 마케팅',
  writing: 'redacción rédaction lektorat 写作 文案 文章 글쓰기',
  'foreign languages': 'traduc traduç traduz tradui übersetz перевод 翻译 翻訳 번역',
  'document handling': 'documento dokument документ 文档 要約 문서',
  'current affairs': 'noticia notícia actualité notizie nachrichten новост 新闻 ニュース 뉴스',
  'public administration': 'trámite ayuntamiento prefeitura démarche mairie behörde bürger госуслуг 政务 行政 민원',
};
